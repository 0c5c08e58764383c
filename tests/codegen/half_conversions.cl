// Conversions that a driver with cl_khr_fp16 has and libclc 15 lacks, under their mangled names.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define DEFINE(to, from, symbol, converted) \
  to from##_to_##to(from x) __asm__(symbol); \
  to from##_to_##to(from x) { return converted; }
DEFINE(half, int, "_Z12convert_halfi", (half)x)
DEFINE(int, half, "_Z11convert_intDh", (int)x)
DEFINE(half16, int16, "_Z14convert_half16Dv16_i", __builtin_convertvector(x, half16))
DEFINE(int16, half16, "_Z13convert_int16Dv16_Dh", __builtin_convertvector(x, int16))
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
