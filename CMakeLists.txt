# Builds the C libraries with cargo, and installs them with the headers. See docs/building.md.
cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(warsim VERSION ${version} LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(WARSIM_INSTALL "Install warsim" ${top_level})
set(WARSIM_RUST_TARGET "" CACHE STRING "The Rust target triple, when cross-compiling")

find_program(WARSIM_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT WARSIM_CARGO)
  message(FATAL_ERROR "warsim is written in Rust and needs cargo to build: see https://rustup.rs")
endif()
get_filename_component(cargo_folder "${WARSIM_CARGO}" DIRECTORY)
find_program(WARSIM_RUSTC rustc HINTS "${cargo_folder}" REQUIRED)
set(target_flag "")
if(WARSIM_RUST_TARGET)
  set(target_flag --target ${WARSIM_RUST_TARGET})
endif()

# The system libraries that Rust's standard library needs, and so the static library does.
file(WRITE "${PROJECT_BINARY_DIR}/empty.rs" "")
execute_process(
  COMMAND "${WARSIM_RUSTC}" ${target_flag} --crate-type staticlib --print native-static-libs empty.rs
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
  ERROR_VARIABLE rustc_notes)
if(NOT rustc_notes MATCHES "native-static-libs: ([^\r\n]*)")
  message(FATAL_ERROR "rustc did not name the system libraries:\n${rustc_notes}")
endif()
set(WARSIM_SYSTEM_FLAGS "${CMAKE_MATCH_1}")
string(REPLACE " " ";" WARSIM_SYSTEM_LIBRARIES "${WARSIM_SYSTEM_FLAGS}")
# The consumer chooses its own C runtime.
list(FILTER WARSIM_SYSTEM_LIBRARIES EXCLUDE REGEX "msvcrt|libcmt")

# What cargo calls each file, and what it is called once installed.
set(abi ${PROJECT_VERSION_MAJOR})
set(WARSIM_STATIC libwarsim.a)
set(built_static libwarsim.a)
set(link_flag "")
if(WIN32)
  set(built_shared warsim.dll)
  set(WARSIM_SHARED warsim.dll)
  if(MSVC)
    set(built_static warsim.lib)
    set(WARSIM_STATIC warsim_static.lib)
    set(built_import warsim.dll.lib)
    set(WARSIM_IMPORT warsim.lib)
  else()
    set(built_import libwarsim.dll.a)
    set(WARSIM_IMPORT libwarsim.dll.a)
  endif()
elseif(APPLE)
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

set(built "${PROJECT_BINARY_DIR}/cargo/${WARSIM_RUST_TARGET}/release")
set(staged "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${staged}")
set(copy "${CMAKE_COMMAND}" -E copy_if_different)
set(files "${staged}/${WARSIM_SHARED}" "${staged}/${WARSIM_STATIC}")
if(WIN32)
  set(stage_link ${copy} "${built}/${built_import}" "${staged}/${WARSIM_IMPORT}")
  list(APPEND files "${staged}/${WARSIM_IMPORT}")
else()
  set(stage_link "${CMAKE_COMMAND}" -E create_symlink ${WARSIM_SHARED} "${staged}/${built_shared}")
endif()

# Cargo knows when there is nothing to do. It always optimises, whatever the CMake build type.
add_custom_target(warsim_cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env "RUSTC=${WARSIM_RUSTC}"
          "${WARSIM_CARGO}" rustc --release --locked --lib --features capi
          --crate-type cdylib,staticlib ${target_flag} --target-dir "${PROJECT_BINARY_DIR}/cargo"
          -- ${link_flag}
  COMMAND ${copy} "${built}/${built_shared}" "${staged}/${WARSIM_SHARED}"
  COMMAND ${copy} "${built}/${built_static}" "${staged}/${WARSIM_STATIC}"
  COMMAND ${stage_link}
  BYPRODUCTS ${files}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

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
  if(WIN32)
    install(PROGRAMS "${staged}/${WARSIM_SHARED}" TYPE BIN)
    install(FILES "${staged}/${WARSIM_IMPORT}" TYPE LIB)
  else()
    install(PROGRAMS "${staged}/${WARSIM_SHARED}" "${staged}/${built_shared}" TYPE LIB)
  endif()
  install(FILES "${PROJECT_BINARY_DIR}/warsim.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  install(FILES "${PROJECT_BINARY_DIR}/warsim-config.cmake"
                "${PROJECT_BINARY_DIR}/warsim-config-version.cmake"
                "${PROJECT_BINARY_DIR}/warsim-targets.cmake"
          DESTINATION "${package_folder}")
endif()
