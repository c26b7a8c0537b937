// with: --target=spir64 -cl-std=CL2.0
// with: --target=spirv64 -cl-std=CL2.0
// with: --target=amdgcn-amd-amdhsa -nogpulib
// with: --target=nvptx64 -nogpulib
kernel void blur(read_only image2d_t image, global float4 *out, local float *scratch) {
    size_t i = get_global_id(0);
    scratch[i] = out[i].x;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = read_imagef(image, (int2)(i, 0)).wzyx * scratch[i ^ 1];
}
