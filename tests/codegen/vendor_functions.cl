// Functions that vendors' extensions specify and that Clang 15 does not declare.
#define DECLARE(result, rows, types, depth) \
  result __attribute__((overloadable)) intel_sub_group_##types##_matrix_mad_k##depth(rows, int8, result);
DECLARE(float8, int8, f16_f16, 16)
DECLARE(float8, int8, bf16_bf16, 16)
DECLARE(int8, int8, i8_i8, 32)
DECLARE(float8, short8, f16_f16, 16)
DECLARE(float8, short8, bf16_bf16, 16)
DECLARE(int8, short8, i8_i8, 32)

int __attribute__((overloadable)) arm_dot(char4, char4);
uint __attribute__((overloadable)) intel_sub_group_shuffle(uint, uint);
