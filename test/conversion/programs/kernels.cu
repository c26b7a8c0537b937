// CUDA kernels that need no header: shared memory, barriers, atomics, shuffles and structs.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define INDEX (__nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + THREAD)

struct Particle {
    float position[3], mass;
    const float *field;
    int tag;
};

__constant__ float weights[4] = {0.5f, 0.25f, 0.125f, 0.125f};
__device__ unsigned finished;
__device__ unsigned *counter = &finished;
extern __shared__ int bins[];

__device__ __attribute__((noinline)) Particle moved(Particle particle, float step) {
    for (int i = 0; i < 3; i++)
        particle.position[i] += step * weights[i] * particle.field[i] / particle.mass;
    return particle;
}

__device__ float warp_sum(float value) {
    for (int distance = 16; distance; distance /= 2)
        value += __nvvm_shfl_sync_down_f32(~0u, value, distance, 31);
    return value;
}

extern "C" __global__ __attribute__((launch_bounds(256))) void sum(const float *__restrict items,
                                                                  float *total, int count) {
    __shared__ float partial[256];
    partial[THREAD] = INDEX < count ? items[INDEX] : 0;
    __syncthreads();
    for (int half = 128; half >= 32; half /= 2) {
        if (THREAD < half)
            partial[THREAD] += partial[THREAD + half];
        __syncthreads();
    }
    float value = warp_sum(partial[THREAD % 32]);
    if (THREAD == 0) {
        __nvvm_atom_add_gen_f(total, value);
        __nvvm_membar_gl();
        __nvvm_atom_inc_gen_ui(counter, 1000);
    }
}

extern "C" __global__ void histogram(const int *items, int *counts, int *most, double *mean) {
    bins[THREAD] = 0;
    __nvvm_bar_sync(1);
    int item = items[INDEX], size = item < 0 ? -item : item;
    __nvvm_atom_add_gen_i(&bins[size < 63 ? size : 63], 1);
    int crowded = __nvvm_bar0_popc(size > 63) + __nvvm_bar0_or(item < 0);
    __nvvm_bar_warp_sync(~0u);
    int neighbour = __nvvm_shfl_sync_bfly_i32(~0u, item, 1, 31);
    __atomic_fetch_add(&counts[THREAD], bins[THREAD], __ATOMIC_SEQ_CST);
    __nvvm_atom_max_gen_i(most, neighbour + __builtin_popcount(__nvvm_vote_ballot_sync(~0u, item)));
    __nvvm_atom_cas_gen_i(counts, 0, crowded);
    __nvvm_atom_add_gen_d(mean, __builtin_sqrt(size));
}

extern "C" __global__ void advance(Particle *particles, Particle model, float step) {
    Particle particle = particles[INDEX].tag ? particles[INDEX] : model;
    particles[INDEX] = moved(particle, __builtin_fminf(step, __nvvm_ldg_f(model.field)));
}
