#define MORE_1
#define MORE_4 , uint b, uint c, uint d
#define MORE_16 MORE_4, uint e, uint f, uint g, uint h, uint i, uint j, uint k, uint l, uint m, uint n, uint o, uint p

// As empty as a kernel can be while proving that it ran.
kernel void KERNEL(global uint* launches CAT(MORE_, ARGUMENTS)) { ++*launches; }
