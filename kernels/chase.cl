// Links 16 positions an item. Writing in the chain's order leaves the caches as a lap of the chase would.
kernel void link_chain(global uint* chain, uint nodes, uint stride_words, uint first) {
  const uint start = first + ITEM * 16;
  if (start >= nodes) return;
  uint word = chain_word(start, nodes, stride_words);
  for (uint position = start + 1; position <= min(start + 16, nodes); ++position) {
    const uint next = chain_word(position == nodes ? 0 : position, nodes, stride_words);
    chain[word] = next;
    word = next;
  }
}

// One group reads the end of the chain, so that its own side of a split cache holds clean copies.
kernel void warm_chain(global uint* out, global const uint* chain, uint nodes, uint stride_words, uint first) {
  uint sum = 0;
  for (uint position = first + LOCAL_ITEM; position < nodes; position += GROUP_SIZE) {
    sum += chain[chain_word(position, nodes, stride_words)];
  }
  out[LOCAL_ITEM] = sum;
}

// `warm_nodes` are touched first, for caches that are flushed between launches or belong to another core.
// Adding the item's id keeps the loads off a GPU's scalar unit, which has a cache of its own.
kernel void chase(global uint* out, uint steps, uint seed, global const uint* chain, uint start, uint warm_nodes,
                  uint stride_words) {
  uint sum = 0;
  for (uint node = ITEM; node < warm_nodes; ++node) sum += chain[node_word(node, stride_words)];
  out[1] = sum;
  uint word = start + ITEM;
  for (uint step = 0; step < steps; step += 16) {
    UNROLLED for (int k = 0; k < 16; ++k) word = chain[word];
  }
  out[0] = word ^ seed;
}
