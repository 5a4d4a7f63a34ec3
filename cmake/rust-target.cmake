# Chooses the Rust target, and finds out what a library for it needs in order to link.
include(CheckSymbolExists)

# The value that goes with the first macro that the C compiler defines, given MACRO=value pairs.
function(warsim_choose_by_macro result)
  set(CMAKE_REQUIRED_QUIET ON)
  set(${result} "" PARENT_SCOPE)
  foreach(pair IN LISTS ARGN)
    string(REGEX MATCH "(.*)=(.*)" pair "${pair}")
    set(name ${CMAKE_MATCH_1})
    set(value ${CMAKE_MATCH_2})
    check_symbol_exists(${name} limits.h WARSIM_HAS_${name})
    if(WARSIM_HAS_${name})
      set(${result} ${value} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# The Rust target that matches the C compiler, or nothing if that is not known. The compiler itself
# is asked, since CMake's own variables miss `-m32` and wrappers such as musl-gcc.
function(warsim_matching_target result host)
  warsim_choose_by_macro(cpu __x86_64__=x86_64 __aarch64__=aarch64 __i386__=i686
                             _M_X64=x86_64 _M_ARM64=aarch64 _M_IX86=i686)
  set(system "")
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(vendor unknown)
    warsim_choose_by_macro(system __GLIBC__=linux-gnu __linux__=linux-musl)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Windows")
    set(vendor pc)
    warsim_choose_by_macro(system _MSC_VER=windows-msvc __MINGW32__=windows-gnu)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    set(vendor apple)
    set(system darwin)
  endif()
  # A distribution's rustc may have a vendor of its own, as in x86_64-alpine-linux-musl.
  if(cpu AND system AND NOT host MATCHES "^${cpu}-.*-${system}$")
    set(${result} ${cpu}-${vendor}-${system} PARENT_SCOPE)
  elseif((cpu AND system) OR NOT CMAKE_CROSSCOMPILING)
    set(${result} ${host} PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# The program that runs CMake's C compiler, followed by the flags that choose its machine.
function(warsim_c_linker result)
  set(program "${CMAKE_C_COMPILER}")
  # With CC="ccache gcc" or CC="zig cc", CMake takes the first word for the compiler. rustc puts its
  # own arguments straight after the linker's name, so it gets a script that has the other words.
  if(CMAKE_C_COMPILER_ARG1 MATCHES "^ *[^ -]")
    if(CMAKE_HOST_WIN32)
      set(program "${PROJECT_BINARY_DIR}/linker/cc.cmd")
      file(WRITE "${program}" "@\"${CMAKE_C_COMPILER}\" ${CMAKE_C_COMPILER_ARG1} %*\n")
    else()
      set(program "${PROJECT_BINARY_DIR}/linker/cc")
      file(WRITE "${program}"
        "#!/bin/sh\nexec '${CMAKE_C_COMPILER}' ${CMAKE_C_COMPILER_ARG1} \"$@\"\n")
      file(CHMOD "${program}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    endif()
  endif()
  separate_arguments(flags NATIVE_COMMAND
    "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_SHARED_LINKER_FLAGS}")
  # These take the next word, and neither word says anything of the machine.
  string(REGEX REPLACE "(^|;)(-mllvm|-mmlir|-X[a-z_0-9]+);[^;]*" "" flags "${flags}")
  list(FILTER flags INCLUDE REGEX "^(-m|-[BL].|--?(sysroot|target|gcc-toolchain|specs|fuse-ld)=)")
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
    list(APPEND flags "--target=${CMAKE_C_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    list(APPEND flags "--sysroot=${CMAKE_SYSROOT}")
  endif()
  set(${result} "${program}" ${flags} PARENT_SCOPE)
endfunction()

# Sets `rust_target`, `rustc_flags`, and `c_compiler_must_link`: whether the library is meant for
# CMake's C compiler.
function(warsim_choose_target)
  execute_process(COMMAND "${WARSIM_RUSTC}" --print host-tuple
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    OUTPUT_VARIABLE host OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE errors)
  if(NOT host)
    message(FATAL_ERROR "warsim needs Rust ${rust_version} or later. ${WARSIM_RUSTC} said:\n${errors}")
  endif()
  warsim_matching_target(matching ${host})
  set(target "${WARSIM_RUST_TARGET}")
  if(NOT target)
    set(target "${matching}")
  endif()
  if(NOT target)
    message(FATAL_ERROR "warsim cannot tell which Rust target matches ${CMAKE_C_COMPILER}. "
                        "Set WARSIM_RUST_TARGET to one from `rustc --print target-list`.")
  endif()
  execute_process(COMMAND "${WARSIM_RUSTC}" --print target-libdir --target ${target}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    OUTPUT_VARIABLE rust_libraries OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE errors)
  if(NOT IS_DIRECTORY "${rust_libraries}")
    message(FATAL_ERROR "warsim needs Rust's standard library for ${target}. "
                        "Install it with `rustup target add ${target}`.\n${errors}")
  endif()

  set(flags "")
  set(for_c_compiler FALSE)
  if(CMAKE_CROSSCOMPILING OR target STREQUAL matching)
    set(for_c_compiler TRUE)
    if((CMAKE_CROSSCOMPILING OR NOT target STREQUAL host) AND NOT MSVC)
      warsim_c_linker(flags)
      list(POP_FRONT flags linker)
      list(TRANSFORM flags PREPEND "-Clink-arg=")
      list(APPEND flags "-Clinker=${linker}")
    endif()
  endif()
  # For musl, Rust keeps its unwinder in a file of its own. This puts it in the static library.
  if(EXISTS "${rust_libraries}/self-contained/libunwind.a" AND target MATCHES "musl")
    configure_file("${rust_libraries}/self-contained/libunwind.a" unwinder/libunwind.a COPYONLY)
    list(APPEND flags "-Lnative=${PROJECT_BINARY_DIR}/unwinder" -lstatic=unwind)
  endif()
  set(rust_target ${target} PARENT_SCOPE)
  set(rustc_flags ${flags} PARENT_SCOPE)
  # Built on its own, with another target named, warsim makes no use of the C compiler.
  if(for_c_compiler OR NOT top_level)
    set(c_compiler_must_link TRUE PARENT_SCOPE)
  else()
    set(c_compiler_must_link FALSE PARENT_SCOPE)
  endif()
endfunction()

# Runs a cargo command that has `--print native-static-libs`, and sets `system_libraries` to those.
function(warsim_system_libraries failure)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    RESULT_VARIABLE failed ERROR_VARIABLE notes)
  if(failed OR NOT notes MATCHES "native-static-libs: ([^\r\n]*)")
    message(FATAL_ERROR "${failure}\n${notes}")
  endif()
  separate_arguments(libraries UNIX_COMMAND "${CMAKE_MATCH_1}")
  # CMake needs each of Apple's frameworks as one item.
  string(REPLACE "-framework;" "-framework " libraries "${libraries}")
  # The consumer's compiler adds its own C runtime and unwinder. gcc_s has no static form, so naming
  # it would rule out a fully static program.
  list(FILTER libraries EXCLUDE REGEX "msvcrt|libcmt|^-lgcc_s$")
  if("-lstatic=unwind" IN_LIST rustc_flags)
    list(REMOVE_ITEM libraries -lunwind)
  endif()
  set(system_libraries ${libraries} PARENT_SCOPE)
endfunction()

# Builds a tiny library just as the real one will be built, so that a wrong target or linker stops
# the configuration. Sets `has_shared`, `system_libraries`, and `linker`: a command that can seal a
# library for the target.
function(warsim_probe_target)
  set(probe "${PROJECT_BINARY_DIR}/probe")
  set(built "${probe}/target/${rust_target}/release")
  file(REMOVE_RECURSE "${probe}")
  file(WRITE "${probe}/Cargo.toml" "[package]\nname = 'warsim'\nedition = '2021'\n[workspace]\n")
  file(WRITE "${probe}/src/lib.rs"
    "#[no_mangle] extern \"C\" fn probe() { drop(std::thread::spawn(|| {}).join()) }\n")
  file(WRITE "${probe}/main.c" "void probe(void);\nint main(void) { probe(); return 0; }\n")
  set(advice "To cross-compile, give CMake a toolchain file whose C compiler matches the target.")
  warsim_system_libraries("cargo cannot build a library for ${rust_target}. ${advice}"
    ${cargo_rustc} --color never --crate-type cdylib,staticlib
    --manifest-path "${probe}/Cargo.toml" --target-dir "${probe}/target"
    -- ${rustc_flags} --print native-static-libs "--print=link-args=${probe}/link-args")

  warsim_c_linker(linker)
  if(NOT c_compiler_must_link AND EXISTS "${probe}/link-args")
    # Cargo's configuration names the linker. rustc printed: PATH="..." "the linker" "an argument"
    file(READ "${probe}/link-args" arguments)
    string(REGEX MATCH "(^| )\"([^\"]+)\"( \"(-m[0-9]+)\")?" _ "${arguments}")
    set(linker "${CMAKE_MATCH_2}" ${CMAKE_MATCH_4})
  endif()

  if(c_compiler_must_link)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
    try_compile(WARSIM_PROBE_LINKS "${probe}/c" "${probe}/main.c"
      LINK_LIBRARIES "${built}/${built_static}" ${system_libraries} OUTPUT_VARIABLE notes)
    if(NOT WARSIM_PROBE_LINKS)
      message(FATAL_ERROR "${CMAKE_C_COMPILER} cannot link a library built for ${rust_target}. "
                          "Set WARSIM_RUST_TARGET to the target that matches it.\n${notes}")
    endif()
  endif()
  warsim_choose_sealing_linker("${built}/${built_static}" "${probe}/sealed.a" "${advice}")
  set(linker ${linker} PARENT_SCOPE)
  # rustc makes no shared library where the C runtime is linked statically, as it is for musl.
  if(EXISTS "${built}/${built_shared}")
    set(has_shared TRUE PARENT_SCOPE)
  else()
    set(has_shared FALSE PARENT_SCOPE)
  endif()
  set(system_libraries ${system_libraries} PARENT_SCOPE)
  file(REMOVE_RECURSE "${probe}")
endfunction()
