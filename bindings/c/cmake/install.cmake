# Installs `libraries` and the header, for find_package and for pkg-config.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/qdsa")
install(TARGETS ${libraries} EXPORT qdsa)
install(FILES include/qdsa.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT qdsa NAMESPACE qdsa:: FILE qdsaConfig.cmake DESTINATION "${package_folder}")
# Before 1.0, a new minor version may break programs.
write_basic_package_version_file(qdsaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/qdsaConfigVersion.cmake" DESTINATION "${package_folder}")

# Relative folders are found from the file's own place, so the prefix may be chosen late.
if(IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}")
  set(pc_prefix "${CMAKE_INSTALL_PREFIX}")
else()
  file(RELATIVE_PATH up "/prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /prefix)
  string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${up}")
endif()
set(pc_libdir "\${prefix}")
set(pc_includedir "\${prefix}")
# An absolute folder replaces the prefix.
cmake_path(APPEND pc_libdir "${CMAKE_INSTALL_LIBDIR}")
cmake_path(APPEND pc_includedir "${CMAKE_INSTALL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE pc_private)
list(APPEND pc_private -Wl,${drop_unused})
list(JOIN pc_private " " pc_private)
configure_file(cmake/qdsa.pc.in qdsa.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/qdsa.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
