#include <fmt/core.h>

#include "clgauge/advise/rules.hpp"
#include "clgauge/catalogue/readings.hpp"
#include "clgauge/profile/units.hpp"

namespace clgauge {
namespace {

void layout(const Machine& machine, AdviceList& list) {
  list.add_cost(
      "access_order",
      machine.is_cpu()
          ? "Walk memory in order: let each work-item's loop, or else dimension 0, run along a row, "
            "and keep one array for each field."
          : "Coalesce: let neighbouring work-items touch neighbouring words, and keep one array for "
            "each field.",
      "memory.global.stride_cost", "one word in every 128 bytes", {"memory.global.fetch_size"});
  list.add_cost("random_access", "Sort or block the indices of a gather, so that nearby ones come together.",
                "memory.global.random_cost", "random words from memory", {"memory.global.loads_in_flight"});
  list.add_cost("alignment",
                fmt::format("Pad rows so that each starts on a multiple of {:g} bytes.", machine.line_size()),
                "memory.global.misaligned_cost", "misaligned vectors", {"cache.line_size"});
}

void tiles(const Machine& machine, AdviceList& list) {
  const auto memory = machine.estimate("memory.global.read");
  std::string sizes;
  std::vector<std::string> figures;
  std::optional<Estimate> gain;
  for (const Machine::Cache& cache : machine.caches()) {
    const auto rate = machine.estimate(cache.name + ".read");
    if (!rate || !memory) continue;
    if (!gain) gain = ratio(*rate, *memory);
    // Half leaves room for what streams past the tile.
    const double tile = machine.number(cache.name + ".usable").value_or(cache.capacity) / 2;
    sizes += fmt::format("{}{} for {} ({:.1f}x)", sizes.empty() ? "" : ", ", format_bytes(tile), cache.name,
                         rate->value / memory->value);
    figures.insert(figures.end(), {cache.name + ".usable", cache.name + ".read"});
  }
  figures.emplace_back("memory.global.read");
  list.add("tile_size", fmt::format("Work on reused data in tiles of at most {}.", sizes), gain,
           "reading it from memory again", figures);
}

void local_memory(const Machine& machine, AdviceList& list) {
  if (const auto speedup = machine.estimate("local.speedup")) {
    list.add("local_memory", "Stage data that a group reads many times in local memory.", speedup,
             "reading it through the caches", {"local.speedup", "local.read"});
    list.add("local_memory",
             "Do not stage data in local memory: the copy and the barriers cost more than they save.",
             ratio({1, 1, 1}, *speedup), "staging", {"local.speedup", "barrier.cost"});
  }
  if (const auto banks = machine.number("local.banks")) {
    list.add_cost(
        "bank_padding",
        fmt::format("Pad the rows of a local tile to an odd number of words, such as {:g}.", *banks + 1),
        "local.conflict_cost", "columns in one bank", {"local.banks"});
  }
}

void images(const Machine& machine, AdviceList& list) {
  if (machine.series("image.read", "side").empty()) return;
  try {
    const Table columns = table(machine.profile().curves, "image.read").where("direction", "columns");
    const Estimate image = columns.where("test", "image").by("side").back().result;
    const Estimate buffer = columns.where("test", "buffer").by("side").back().result;
    list.add("images", "Keep 2-D data that is read down its columns in an image.", ratio(image, buffer),
             "a buffer", {"image.read"});
    list.add("images", "Keep 2-D data in buffers, even when it is read down its columns.",
             ratio(buffer, image), "an image", {"image.read"});
  } catch (const std::runtime_error&) {
    return;  // The sweep left one of them out.
  }
}

}  // namespace

void advise_on_memory(const Machine& machine, AdviceList& list) {
  layout(machine, list);
  tiles(machine, list);
  local_memory(machine, list);
  images(machine, list);
  list.add_ratio("constant_memory", "Put small tables that all work-items read together in constant memory.",
                 "constant.read", "cache.1.read", "global memory");
  list.add_cost("constant_addresses", "Index constant memory by the same value in neighbouring work-items.",
                "constant.divergent_cost", "an address for each item", {"constant.capacity"});
  list.add_ratio("atomics",
                 "Gather atomic updates in local memory, and add them to global memory once a group.",
                 "atomic.local.contended", "atomic.global.contended", "atomics on one global address");
}

}  // namespace clgauge
