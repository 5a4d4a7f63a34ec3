# Builds the C libraries with cargo, and installs them with the headers. See docs/building.md.
cmake_minimum_required(VERSION 3.20)

file(READ Cargo.toml manifest)
string(REGEX MATCH "\nrust-version = \"([0-9.]+)" _ "${manifest}")
set(rust_version ${CMAKE_MATCH_1})
string(REGEX MATCH "\nversion = \"([0-9.]+)" _ "${manifest}")
project(warsim VERSION ${CMAKE_MATCH_1} LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(cmake/rust-target.cmake)
include(cmake/seal.cmake)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(WARSIM_INSTALL "Install warsim" ${top_level})
option(WARSIM_GPU "Build the kernel for graphics cards" OFF)
set(WARSIM_RUST_TARGET "" CACHE STRING "The Rust target, if not the one that matches the C compiler")

find_program(WARSIM_CARGO cargo PATHS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
  NO_CMAKE_FIND_ROOT_PATH)
if(NOT WARSIM_CARGO)
  message(FATAL_ERROR "warsim is written in Rust and needs cargo to build: see https://rustup.rs")
endif()
get_filename_component(cargo_folder "${WARSIM_CARGO}" DIRECTORY)
find_program(WARSIM_RUSTC rustc HINTS "${cargo_folder}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

warsim_choose_target()
message(STATUS "warsim: building for ${rust_target}")
# The target is always named, so that CARGO_BUILD_TARGET and cargo's configuration cannot change it.
# The library is always optimised, whatever the CMake build type.
set(cargo_rustc "${CMAKE_COMMAND}" -E env "RUSTC=${WARSIM_RUSTC}"
  "${WARSIM_CARGO}" rustc --release --lib --target ${rust_target})

# The soname rises only if a program that is already built could no longer run.
set(abi 2)

# What cargo calls each file, and what it is called once installed.
set(WARSIM_STATIC libwarsim.a)
set(built_static libwarsim.a)
set(link_flag "")
set(WARSIM_IMPORT "")
if(rust_target MATCHES "windows")
  set(built_shared warsim.dll)
  set(WARSIM_SHARED warsim.dll)
  if(rust_target MATCHES "msvc")
    set(built_static warsim.lib)
    set(WARSIM_STATIC warsim_static.lib)
    set(built_import warsim.dll.lib)
    set(WARSIM_IMPORT warsim.lib)
  else()
    set(built_import libwarsim.dll.a)
    set(WARSIM_IMPORT libwarsim.dll.a)
  endif()
elseif(rust_target MATCHES "apple")
  set(built_shared libwarsim.dylib)
  set(WARSIM_SHARED libwarsim.${abi}.dylib)
  set(WARSIM_SONAME @rpath/${WARSIM_SHARED})
  set(link_flag "-Clink-arg=-Wl,-install_name,${WARSIM_SONAME}")
else()
  set(built_shared libwarsim.so)
  set(WARSIM_SHARED libwarsim.so.${abi})
  set(WARSIM_SONAME ${WARSIM_SHARED})
  set(link_flag "-Clink-arg=-Wl,-soname,${WARSIM_SONAME}")
endif()

warsim_probe_target()
if(has_shared)
  set(crate_types cdylib,staticlib)
else()
  set(crate_types staticlib)
  message(STATUS "warsim: this target has no shared library, so warsim::warsim is static")
  set(WARSIM_SHARED "")
endif()

# Cargo refuses a package that lies inside a workspace without being a member, as warsim does when
# it is fetched into a repository that has one. So cargo gets a copy of the manifest, which is a
# workspace of its own and has only the library. Cargo.toml itself cannot say [workspace], since it
# could then no longer be a member of one.
set(package "${PROJECT_BINARY_DIR}/package")
string(REPLACE "\r" "" manifest "${manifest}")
string(REGEX REPLACE "\n\\[(lib|\\[[a-z]+\\])\\](\n[^\n]+)*" "" manifest "${manifest}")
file(CONFIGURE OUTPUT "${package}/Cargo.toml" @ONLY CONTENT
  "@manifest@\n[lib]\npath = \"@PROJECT_SOURCE_DIR@/src/lib.rs\"\n\n[workspace]\n")
configure_file(Cargo.lock "${package}/Cargo.lock" COPYONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

set(cargo_build ${cargo_rustc} --locked --features capi --crate-type ${crate_types}
  --manifest-path "${package}/Cargo.toml" --target-dir "${PROJECT_BINARY_DIR}/cargo")
if(WARSIM_GPU)
  # Only a real build tells which system libraries wgpu adds. The build proper then finds it done.
  list(APPEND cargo_build --features gpu --color never
    -- ${rustc_flags} ${link_flag} --print native-static-libs)
  message(STATUS "warsim: building with wgpu, which takes some minutes")
  warsim_system_libraries("cargo cannot build warsim with WARSIM_GPU." ${cargo_build})
else()
  list(APPEND cargo_build -- ${rustc_flags} ${link_flag})
endif()
set(WARSIM_SYSTEM_LIBRARIES ${system_libraries})
list(JOIN system_libraries " " WARSIM_SYSTEM_FLAGS)
set(WARSIM_PUBLIC_FLAGS "")
if(NOT has_shared)
  set(WARSIM_PUBLIC_FLAGS " ${WARSIM_SYSTEM_FLAGS}")
endif()

set(built "${PROJECT_BINARY_DIR}/cargo/${rust_target}/release")
set(staged "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${staged}")
set(copy COMMAND "${CMAKE_COMMAND}" -E copy)
set(files "${staged}/${WARSIM_STATIC}")
warsim_seal_commands(stage "${built}/${built_static}" "${staged}/${WARSIM_STATIC}")
if(has_shared)
  list(APPEND files "${staged}/${WARSIM_SHARED}")
  list(APPEND stage ${copy} "${built}/${built_shared}" "${staged}/${WARSIM_SHARED}")
  if(WARSIM_IMPORT)
    list(APPEND files "${staged}/${WARSIM_IMPORT}")
    list(APPEND stage ${copy} "${built}/${built_import}" "${staged}/${WARSIM_IMPORT}")
  else()
    list(APPEND stage
      COMMAND "${CMAKE_COMMAND}" -E create_symlink ${WARSIM_SHARED} "${staged}/${built_shared}")
  endif()
endif()

# Cargo runs only when a source has changed. `sudo make install` must not run it: root seldom has
# a Rust toolchain, and would leave its own files in the build.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.rs src/*.wgsl)
add_custom_command(OUTPUT ${files}
  COMMAND ${cargo_build}
  ${stage}
  COMMAND "${CMAKE_COMMAND}" -E touch ${files}
  DEPENDS ${sources} "${package}/Cargo.toml" "${package}/Cargo.lock"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building warsim with cargo"
  USES_TERMINAL VERBATIM)
add_custom_target(warsim_cargo ALL DEPENDS ${files})

# One file defines the targets, here for add_subdirectory and once installed for find_package.
configure_file(cmake/warsim-targets.cmake.in warsim-targets.cmake @ONLY)
include("${PROJECT_BINARY_DIR}/warsim-targets.cmake")
warsim_add_targets("${PROJECT_SOURCE_DIR}/include" "${staged}" "${staged}" GLOBAL)
add_dependencies(warsim::warsim warsim_cargo)
add_dependencies(warsim::warsim_static warsim_cargo)

if(WARSIM_INSTALL)
  set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/warsim")
  configure_package_config_file(cmake/warsim-config.cmake.in warsim-config.cmake
    INSTALL_DESTINATION "${package_folder}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR)
  write_basic_package_version_file(warsim-config-version.cmake COMPATIBILITY AnyNewerVersion)
  file(RELATIVE_PATH headers_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/warsim.pc.in warsim.pc @ONLY)

  install(FILES include/warsim.h include/warsim.hpp TYPE INCLUDE)
  install(FILES "${staged}/${WARSIM_STATIC}" TYPE LIB)
  if(has_shared AND WARSIM_IMPORT)
    install(PROGRAMS "${staged}/${WARSIM_SHARED}" TYPE BIN)
    install(FILES "${staged}/${WARSIM_IMPORT}" TYPE LIB)
  elseif(has_shared)
    install(PROGRAMS "${staged}/${WARSIM_SHARED}" "${staged}/${built_shared}" TYPE LIB)
  endif()
  install(FILES "${PROJECT_BINARY_DIR}/warsim.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  install(FILES "${PROJECT_BINARY_DIR}/warsim-config.cmake"
                "${PROJECT_BINARY_DIR}/warsim-config-version.cmake"
                "${PROJECT_BINARY_DIR}/warsim-targets.cmake"
          DESTINATION "${package_folder}")
endif()
