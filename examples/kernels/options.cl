// The price of a European call by the Black-Scholes formula, with a logistic curve for the normal distribution.
float normal(float x) { return 1 / (1 + exp(-1.702f * x)); }

kernel void options(global const float* spots, global const float* years, global float* prices, float rate,
                    float volatility) {
  const size_t i = get_global_id(0);
  const float spot = 0.5f + spots[i], time = 0.1f + years[i];
  const float spread = volatility * sqrt(time);
  const float d = (log(spot) + rate * time) / spread + spread / 2;
  prices[i] = spot * normal(d) - exp(-rate * time) * normal(d - spread);
}
