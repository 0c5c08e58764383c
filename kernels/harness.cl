// Keeps the device busy, to raise its clock and to test its timer.
kernel void spin(global uint* out, uint repeats, uint seed) {
  uint word = seed + ITEM;
  for (uint repeat = 0; repeat < repeats; ++repeat) word = scramble(word);
  if (word == seed || ITEM == 0) out[0] = seed;
}

kernel void fill_random(global uint* words, uint first, uint end) {
  const uint start = first + ITEM * 16;
  if (start >= end) return;
  uint16 word = start + LANES_16;
  word = (word ^ (word >> 16)) * 0x9E3779B1u;
  word = (word ^ (word >> 13)) * 0x85EBCA77u;
  vstore16(word ^ (word >> 16), 0, words + start);
}
