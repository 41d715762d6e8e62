data {
  int N;
  int K;
  matrix[N, K] X;
  vector[N] y;
}
parameters {
  real<lower=0> s;
  vector[K] beta;
  real<lower=0> sigma;
}
model {
  s ~ lognormal(0, 0.1);
  beta ~ normal(0, 1);
  sigma ~ gamma(2, 1);
  profile("likelihood") {
    // Before: normal_id_glm(X * s, 0, beta, sigma)
    y ~ normal_id_glm(X, 0, s * beta, sigma);
  }
}
