// Links 16 positions an item. Writing in the chain's order leaves the caches as a lap of the chase would.
kernel void link_chain(global uint* chain, uint nodes, uint stride_words, uint base, uint first) {
  const uint start = first + ITEM * 16;
  if (start >= nodes) return;
  uint word = base + chain_word(start, nodes, stride_words);
  for (uint position = start + 1; position <= min(start + 16, nodes); ++position) {
    const uint next = base + chain_word(position == nodes ? 0 : position, nodes, stride_words);
    chain[word] = next;
    word = next;
  }
}

// One group follows the chain's order without waiting on its links, to warm its own side of a split cache.
kernel void warm_chain(global uint* out, global const uint* chain, uint nodes, uint stride_words, uint base, uint first, uint count) {
  uint sum = 0;
  for (uint done = LOCAL_ITEM; done < count; done += 16 * GROUP_SIZE) {
    uint words[16];
    for (uint k = 0; k < 16; ++k) {
      const uint position = first + min(done + k * GROUP_SIZE, count - 1);
      words[k] = base + chain_word(position < nodes ? position : position - nodes, nodes, stride_words);
    }
    UNROLLED for (int k = 0; k < 16; ++k) sum += chain[words[k]];
  }
  out[LOCAL_ITEM] = sum;
}

// Adding the item's id keeps the loads off a GPU's scalar unit, which has a cache of its own.
kernel void chase(global uint* out, uint steps, uint seed, global const uint* chain, uint start) {
  uint word = start + ITEM;
  for (uint step = 0; step < steps; step += 16) {
    UNROLLED for (int k = 0; k < 16; ++k) word = chain[word];
  }
  out[0] = word ^ seed;
}
