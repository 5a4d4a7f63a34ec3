# A project that uses warsim, in each of the three ways. .ci/install-test and .ci/cross-test copy
# it elsewhere, with the examples, and build it.
cmake_minimum_required(VERSION 3.20)
project(consumer C)

if(DEFINED SUBDIRECTORY)
  add_subdirectory("${SUBDIRECTORY}" warsim)
elseif(DEFINED REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(warsim GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
  FetchContent_MakeAvailable(warsim)
else()
  find_package(warsim 1.0 REQUIRED)
endif()

add_executable(report report.c)
target_link_libraries(report PRIVATE warsim::warsim)
add_executable(report_static report.c)
target_link_libraries(report_static PRIVATE warsim::warsim_static)
add_executable(report_fully_static report.c)
target_link_libraries(report_fully_static PRIVATE warsim::warsim_static -static)

if(NOT C_ONLY)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
  add_executable(step step.cpp)
  target_link_libraries(step PRIVATE warsim::warsim)
endif()
