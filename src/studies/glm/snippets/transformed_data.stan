data {
  int N, K;
  matrix[N, K] X;
  vector[N] Y;
}
transformed data {
  matrix[N, K] X2 = X * 2; // Computed once, and copied to the device once.
}
parameters {
  vector[K] beta;
  real<lower=0> sigma;
}
model {
  beta ~ normal(0, 1);
  sigma ~ gamma(2, 1);
  Y ~ normal_id_glm(X2, 0, beta, sigma);
}
