# A project that uses warsim, in each of the three ways. .ci/install-test copies it elsewhere, with
# the examples, and builds it.
cmake_minimum_required(VERSION 3.20)
project(consumer C CXX)
set(CMAKE_CXX_STANDARD 17)

if(DEFINED SUBDIRECTORY)
  add_subdirectory("${SUBDIRECTORY}" warsim)
elseif(DEFINED REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(warsim GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
  FetchContent_MakeAvailable(warsim)
else()
  find_package(warsim 1.0 REQUIRED)
endif()

add_executable(step step.cpp)
target_link_libraries(step PRIVATE warsim::warsim)
add_executable(report report.c)
target_link_libraries(report PRIVATE warsim::warsim_static)
