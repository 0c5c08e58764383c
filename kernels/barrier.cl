// Values pass round the group. Two sets of slots take turns, so that one barrier an exchange is enough.
kernel void exchange(global uint* out, uint repeats, uint seed, local uint* slots) {
  const uint neighbour = (LOCAL_ITEM + 1) & (GROUP_SIZE - 1);
  uint value = scramble(LOCAL_ITEM + seed);
  for (uint repeat = 0; repeat < repeats; ++repeat) {
    slots[LOCAL_ITEM] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    slots[GROUP_SIZE + LOCAL_ITEM] = slots[neighbour] + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = slots[GROUP_SIZE + neighbour] + 1;
  }
  out[ITEM] = value;
}
