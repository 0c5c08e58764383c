// Each group adds up its elements in a tree, with a barrier at every level.
kernel void reduction(global const float* in, global float* sums, local float* partial) {
  const uint item = get_local_id(0);
  partial[item] = in[get_global_id(0)];
  for (uint apart = get_local_size(0) / 2; apart > 0; apart /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < apart) partial[item] += partial[item + apart];
  }
  if (item == 0) sums[get_group_id(0)] = partial[0];
}
