add_executable(print-kernel ${CMAKE_CURRENT_LIST_DIR}/print_kernel.cpp)
target_link_libraries(print-kernel PRIVATE clgauge_measure)
