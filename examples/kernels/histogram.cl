kernel void histogram(global const uchar* values, global uint* bins) { atomic_inc(&bins[values[get_global_id(0)]]); }
