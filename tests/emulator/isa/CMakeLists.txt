file(GLOB sources CONFIGURE_DEPENDS *.cpp ../ptx/*.cpp)
add_executable(isa-tests ${sources})
target_link_libraries(isa-tests PRIVATE wb_test_support wb_device GTest::gmock_main rapidcheck)
set_source_files_properties(agreement.cpp inputs.cpp PROPERTIES COMPILE_OPTIONS -O1)  # They visit millions of samples.
gtest_discover_tests(isa-tests DISCOVERY_MODE PRE_TEST TEST_FILTER -OnGpu.* PROPERTIES LABELS core TIMEOUT 900)
gtest_discover_tests(isa-tests DISCOVERY_MODE PRE_TEST TEST_FILTER OnGpu.* PROPERTIES LABELS gpu TIMEOUT 900)
