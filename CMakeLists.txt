cmake_minimum_required(VERSION 3.22...3.27)
project(dotclock VERSION 0.3.0 LANGUAGES C
        DESCRIPTION "Cycle-accurate Game Boy Advance PPU: reference model, RTL and lockstep harness")

option(DOTCLOCK_HARNESS "Build the dotclock command, not only the model" ON)
option(DOTCLOCK_TESTS "Build the tests and benchmarks" OFF)
option(DOTCLOCK_SANITIZE "Build the harness and the tests with ASan and UBSan" OFF)
option(DOTCLOCK_FUZZ "Build with Clang's sanitizers, and with the tests' libFuzzer targets" OFF)
option(DOTCLOCK_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)

add_compile_options(
  "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wstrict-prototypes;-Wmissing-prototypes>"
  "$<$<AND:$<COMPILE_LANGUAGE:C>,$<BOOL:${DOTCLOCK_WERROR}>>:-Werror>")

if(DOTCLOCK_FUZZ)
  add_compile_definitions(DOTCLOCK_SMALL)
  add_compile_options(-g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined,fuzzer-no-link)
endif()

# Installs a file or folder as share/dotclock/<name>, and links it there in the build tree.
function(dotclock_data source name)
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  set(link ${PROJECT_BINARY_DIR}/share/dotclock/${name})
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${source} ${link} SYMBOLIC)
  set(installed ${CMAKE_INSTALL_DATADIR}/dotclock/${name})
  if(IS_DIRECTORY ${source})
    install(DIRECTORY ${source}/ DESTINATION ${installed} USE_SOURCE_PERMISSIONS
            PATTERN CMakeLists.txt EXCLUDE)
  else()
    cmake_path(GET installed PARENT_PATH folder)
    cmake_path(GET installed FILENAME file)
    install(FILES ${source} DESTINATION ${folder} RENAME ${file})
  endif()
endfunction()

add_subdirectory(model)
# After the model, which takes most of the tests' time and stays fast. So does the Verilated RTL.
if(DOTCLOCK_SANITIZE)
  set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
  set(wanted $<NOT:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>>) # Simulators load those.
  add_compile_options("$<$<AND:$<COMPILE_LANGUAGE:C>,${wanted}>:-O1;-g1;${sanitize}>")
  add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-Wno-maybe-uninitialized>) # False alarms.
  add_link_options("$<${wanted}:${sanitize}>")
endif()
if(DOTCLOCK_HARNESS)
  enable_language(CXX)
  # With two installed, the CMake package must be that of the program on the PATH.
  execute_process(COMMAND verilator --getenv VERILATOR_ROOT OUTPUT_VARIABLE verilator_home
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND verilator --version OUTPUT_VARIABLE verilator_version)
  string(REGEX MATCH "[0-9]+\\.[0-9]+" verilator_version "${verilator_version}")
  if(NOT verilator_version VERSION_GREATER_EQUAL 5.006)
    if(NOT verilator_version)
      set(verilator_version none)
    endif()
    message(FATAL_ERROR "dotclock needs Verilator 5.006 or later, and the PATH has "
      "${verilator_version}. Where the system has no such package, conda-forge does:\n"
      "  conda env create -f environment.yml && conda activate dotclock\n"
      "Then delete the build folder, and build again. The model alone needs no Verilator: "
      "-DDOTCLOCK_HARNESS=OFF.")
  endif()
  find_package(verilator REQUIRED HINTS ${verilator_home})
  add_subdirectory(sim)
  add_subdirectory(rtl)
  add_subdirectory(vectors)
  install(DIRECTORY docs TYPE DOC)
  install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
endif()
if(DOTCLOCK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "dotclock maintainers")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "verilator, g++, make, ghdl, gtkwave")
  include(CPack)
endif()
