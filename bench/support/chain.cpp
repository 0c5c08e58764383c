#include "support/chain.hpp"

#include <bit>

#include "support/stream.hpp"

namespace clgauge::bench {
namespace {

constexpr uint32_t steps_per_repeat = 16;

/// A lap inside each launch takes a few milliseconds at most. A CPU needs more: a launch may land on another core.
bool warms_in_launch(const Limits& limits, const Chain& chain) { return chain.nodes <= (limits.is_cpu ? 65536U : 8192U); }

}  // namespace

Chain Chain::at(const Point& point) {
  const uint32_t nodes = point.count("footprint") / point.count("stride");
  if (nodes < 4) throw NoFigure(Status::skipped, "the footprint holds too few strides");
  return {nodes, point.count("stride") / 4};
}

uint32_t Chain::word(std::uint64_t position) const {
  const auto bits = static_cast<uint32_t>(std::bit_width(nodes - 1));
  const uint32_t mask = (1U << bits) - 1;
  const uint32_t half_bits = (bits + 1) / 2;
  auto node = static_cast<uint32_t>(position % nodes);
  do {
    node = (node * 0x9E3779B1U + 0x7F4A7C15U) & mask;
    node = ((node ^ (node >> half_bits)) * 0x85EBCA77U) & mask;
    node = ((node ^ (node >> half_bits)) * 0xC2B2AE3DU) & mask;
    node ^= node >> half_bits;
  } while (node >= nodes);
  return node * stride_words + (scramble(node) & (stride_words - 1));
}

Arena& linked(Rig& rig, Arena& arena, const Chain& chain) {
  if (arena.chain_nodes == chain.nodes && arena.chain_stride == chain.stride_words) return arena;
  arena = {arena.buffer};
  constexpr uint32_t nodes_per_launch = 1U << 22U;
  const Kernel link = rig.kernel("chase", "link_chain");
  const uint32_t group_size = Rig::fit(link, 64);
  for (uint32_t first = 0; first < chain.nodes; first += nodes_per_launch) {
    const uint32_t count = std::min(nodes_per_launch, chain.nodes - first);
    rig.device().run({link, (count - 1) / (16 * group_size) + 1, group_size, {arena.buffer, chain.nodes, chain.stride_words, first}});
    // Following links that were never written would read outside the buffer.
    rig.expect_word(arena.buffer, chain.word(first + count - 1), chain.word(first + count));
  }
  if (!warms_in_launch(rig.limits(), chain) && !rig.limits().is_cpu) {
    const Kernel warm = rig.kernel("chase", "warm_chain");
    const uint32_t items = Rig::fit(warm, 256);
    const uint32_t first = chain.nodes - std::min(chain.nodes, 8192 * items);
    rig.device().run({warm, 1, items, {rig.output(items), arena.buffer, chain.nodes, chain.stride_words, first}});
  }
  arena.chain_nodes = chain.nodes;
  arena.chain_stride = chain.stride_words;
  return arena;
}

Trial chase_trial(Rig& rig, Arena& arena, const Chain& chain) {
  const Kernel kernel = rig.kernel("chase", "chase");
  linked(rig, arena, chain);
  const uint32_t warm_nodes = warms_in_launch(rig.limits(), chain) ? chain.nodes : 0;
  const auto run = [=, &rig, &arena](uint32_t repeats) {
    const uint32_t steps = (repeats + (warm_nodes + steps_per_repeat - 1) / steps_per_repeat) * steps_per_repeat;
    const uint32_t seed = rig.fresh_seed();
    const Buffer out = rig.output(2);
    // Starting again each time would keep a short chase inside the caches.
    const Nanoseconds duration =
        rig.time({kernel, 1, 1, {out, steps, seed, arena.buffer, chain.word(arena.cursor), warm_nodes, chain.stride_words}});
    arena.cursor += steps;
    rig.expect_word(out, 0, chain.word(arena.cursor) ^ seed);
    return duration;
  };
  return {.metric = metric::latency, .work = steps_per_repeat, .run = run, .length = 0.35};
}

Trial chase_at(Rig& rig, Point& point) {
  resolve_footprint(rig, point);
  const Chain chain = Chain::at(point);
  return chase_trial(rig, rig.arena(chain.bytes()), chain);
}

Axis node_stride(size_t least, size_t most) { return Axis::doubling("stride", "bytes for each node of the chain", least, most, "B"); }

}  // namespace clgauge::bench
