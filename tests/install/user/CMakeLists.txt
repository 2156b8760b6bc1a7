# A user's project. It takes dotclock from the git repository REPOSITORY, or else an installed copy.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(dotclock GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(dotclock)
  add_custom_target(verify COMMAND dotclock cosim --quick)
else()
  find_package(dotclock 0.1 REQUIRED)
endif()

add_executable(example example.c)
target_link_libraries(example PRIVATE dotclock::dotclock)
