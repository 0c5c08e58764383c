#include "clgauge/opencl/api.hpp"

#include <fmt/core.h>

#include "clgauge/opencl/error.hpp"

namespace clgauge {
namespace {

std::string_view error_name(cl_int code) {
#define CLGAUGE_NAME(name) \
  if (code == (name)) return #name
  CLGAUGE_NAME(CL_DEVICE_NOT_AVAILABLE);
  CLGAUGE_NAME(CL_COMPILER_NOT_AVAILABLE);
  CLGAUGE_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
  CLGAUGE_NAME(CL_OUT_OF_RESOURCES);
  CLGAUGE_NAME(CL_OUT_OF_HOST_MEMORY);
  CLGAUGE_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  CLGAUGE_NAME(CL_INVALID_VALUE);
  CLGAUGE_NAME(CL_INVALID_COMMAND_QUEUE);
  CLGAUGE_NAME(CL_INVALID_KERNEL_ARGS);
  CLGAUGE_NAME(CL_INVALID_WORK_GROUP_SIZE);
  CLGAUGE_NAME(CL_INVALID_BUFFER_SIZE);
#undef CLGAUGE_NAME
  return "OpenCL error";
}

}  // namespace

void check(cl_int code, std::string_view call) {
  if (code != CL_SUCCESS) throw DriverError(fmt::format("{} failed: {} ({})", call, error_name(code), code));
}

cl::Device device_at(std::size_t platform, std::size_t device) {
  std::vector<cl::Platform> platforms;
  std::vector<cl::Device> devices;
  check(cl::Platform::get(&platforms), "clGetPlatformIDs");
  if (platform < platforms.size())
    check(platforms[platform].getDevices(CL_DEVICE_TYPE_ALL, &devices), "clGetDeviceIDs");
  if (device >= devices.size()) throw DriverError("the device is no longer listed");
  return devices[device];
}

}  // namespace clgauge
