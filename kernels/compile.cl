#define TIMES_4(statement) statement statement statement statement
#define TIMES_16(statement) TIMES_4(TIMES_4(statement))
#define TIMES_256(statement) TIMES_16(TIMES_16(statement))

// NONCE is new in every build and reaches the code, so no cache of sources or binaries can answer.
kernel void KERNEL(global uint* out) {
  uint x = ITEM;
  CAT(TIMES_, STATEMENTS)(x = (x ^ (x >> 7)) * 0x9E3779B1u + NONCE;)
  out[ITEM] = x;
}
