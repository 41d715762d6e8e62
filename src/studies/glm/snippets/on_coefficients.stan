data {
  int N, K;
  matrix[N, K] X;
  vector[N] Y;
}
parameters {
  vector[K] beta;
  real<lower=0> sigma;
  real<lower=0> scale;
}
model {
  beta ~ normal(0, 1);
  sigma ~ gamma(2, 1);
  scale ~ lognormal(0, 1);
  // (X * scale) * beta = X * (scale * beta): X stays, and only K numbers cross.
  Y ~ normal_id_glm(X, 0, scale * beta, sigma);
}
