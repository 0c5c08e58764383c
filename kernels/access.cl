// Each group reads its own run of elements, spread over memory by the pattern under test.
kernel void KERNEL(global uint* found, uint seed, uint wanted, uint first_tile, global const uint* words, uint steps,
                   uint stride_words, uint phase, uint word_count) {
  uint element = (first_tile + GROUP) * GROUP_SIZE * steps + LOCAL_ITEM;
  uint sum = 0;
  for (uint step = 0; step < steps; step += 8) {
    UNROLLED for (int k = 0; k < 8; ++k, element += GROUP_SIZE) {
#if defined(TEST_stride)
      sum += words[element * stride_words + phase];
#elif defined(TEST_gather)
      sum += words[mul_hi(scramble(element + seed), word_count)];
#else
      const uint4 four = OFFSET == 0 ? ((global const uint4*)words)[element] : vload4(element, words + OFFSET / 4);
      sum += LANE_SUM_4(four);
#endif
    }
  }
  if (sum == wanted) *found = seed;
}
