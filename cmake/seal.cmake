# Seals the static library, so that warsim's functions are the only names that it gives a program.
#
# The archive that cargo makes also holds Rust's runtime, and Rust's own `sqrt`, `cbrt` and the like.
# A linker takes those for the program's calls too, in place of the system's, and the runtime clashes
# with that of any other Rust library. So the archive is linked into one object, in which every other
# name is then made local.

# The commands that make `sealed` from cargo's `archive`, each after the word COMMAND. They use
# `linker`. Only ELF objects can be sealed in this way, and the others are copied.
function(warsim_seal_commands result archive sealed)
  if(rust_target MATCHES "windows|cygwin|apple|wasm|aix")
    set(${result} COMMAND "${CMAKE_COMMAND}" -E copy "${archive}" "${sealed}" PARENT_SCOPE)
    return()
  endif()
  # GNU's objcopy reads the objects of one machine. CMake picks it by the compiler's name, which may
  # be ccache, so the linker is asked for its own.
  set(objcopy "${CMAKE_OBJCOPY}")
  if(NOT objcopy MATCHES "llvm-objcopy")
    execute_process(COMMAND ${linker} -print-prog-name=objcopy
      OUTPUT_VARIABLE named OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(IS_ABSOLUTE "${named}" OR NOT objcopy)
      set(objcopy "${named}")
    endif()
  endif()
  get_filename_component(folder "${archive}" DIRECTORY)
  set(object "${folder}/warsim.o")
  # The unwinder that goes in for musl is C++. objcopy can make its "unique" names local only once
  # they are weak.
  set(weaken "")
  if("-lstatic=unwind" IN_LIST rustc_flags)
    set(weaken COMMAND "${objcopy}" -w -W _ZN9libunwind* "${object}")
  endif()
  # A linker keeps one section group of each name, and would drop ours for another Rust library's.
  # The .llvm sections are bitcode, which the system's tools may be too old to read.
  set(${result}
    COMMAND ${linker} -r -nostdlib -Wl,--whole-archive "${archive}" -o "${object}"
    ${weaken}
    COMMAND "${objcopy}" -w -G warsim_* -R .group -R .llvm* "${object}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${sealed}"
    COMMAND "${CMAKE_AR}" rcs "${sealed}" "${object}"
    PARENT_SCOPE)
endfunction()

# Seals a library now, and sets `failure` to what went wrong, or to nothing.
function(warsim_try_sealing archive sealed)
  warsim_seal_commands(words "${archive}" "${sealed}")
  list(POP_FRONT words)
  set(command "")
  foreach(word IN LISTS words ITEMS COMMAND)
    if(NOT word STREQUAL "COMMAND")
      list(APPEND command "${word}")
      continue()
    endif()
    execute_process(COMMAND ${command} RESULT_VARIABLE failed ERROR_VARIABLE notes)
    if(failed)
      list(JOIN command " " command)
      set(failure "${command}: ${failed}\n${notes}" PARENT_SCOPE)
      return()
    endif()
    set(command "")
  endforeach()
  set(failure "" PARENT_SCOPE)
endfunction()

# Has `linker` use GNU's ld, or else lld, whichever linker the user has chosen for programs: mold's
# `-r` succeeds, but its object can then fail to link or to unwind. If neither can seal the library, it
# stops the configuration with the `advice`.
function(warsim_choose_sealing_linker archive sealed advice)
  list(FILTER linker EXCLUDE REGEX "^-fuse-ld=")
  set(compiler ${linker})
  set(failures "")
  foreach(name bfd lld)
    set(linker ${compiler} -fuse-ld=${name})
    warsim_try_sealing("${archive}" "${sealed}")
    if(NOT failure)
      set(linker ${linker} PARENT_SCOPE)
      return()
    endif()
    string(APPEND failures "\n${failure}")
  endforeach()
  message(FATAL_ERROR
    "warsim needs GNU's ld or lld, objcopy and ar for ${rust_target}. ${advice}${failures}")
endfunction()
