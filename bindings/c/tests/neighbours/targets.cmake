# Programs that hold the library beside other code. scripts/bindings adds them to the manual's project.
enable_language(CXX)

add_executable(libm libm.c)
target_link_libraries(libm qdsa::qdsa m)

set(other "${CMAKE_CURRENT_SOURCE_DIR}/libother.a")
add_executable(ours_first two_rusts.c)
target_link_libraries(ours_first qdsa::qdsa "${other}")
add_executable(ours_last two_rusts.c)
target_link_libraries(ours_last "${other}" qdsa::qdsa)

add_executable(empty_vector empty_vector.cpp)
target_link_libraries(empty_vector qdsa::qdsa)

add_library(plugin MODULE plugin.c)
target_link_libraries(plugin qdsa::qdsa)
add_executable(host host.c)
target_link_libraries(host ${CMAKE_DL_LIBS})
