# `cmake --install`, and a .deb and a tarball from `cpack`.
include(GNUInstallDirs)

# Libraries that are not the system's, such as conda-forge's CaDiCaL, are installed beside the program.
set(private_libraries "${CMAKE_INSTALL_LIBDIR}/plansat")
cmake_path(ABSOLUTE_PATH private_libraries BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE from_program)
cmake_path(RELATIVE_PATH from_program BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}")
set_target_properties(plansat PROPERTIES INSTALL_RPATH "$ORIGIN/${from_program}")
set_target_properties(plansat_library PROPERTIES INSTALL_RPATH "$ORIGIN/plansat")
install(TARGETS plansat RUNTIME_DEPENDENCY_SET libraries)
install(TARGETS plansat_library EXPORT plansat INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(RUNTIME_DEPENDENCY_SET libraries
    POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/"
    LIBRARY DESTINATION "${private_libraries}")

install(DIRECTORY include/plansat TYPE INCLUDE)
set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/plansat")
install(EXPORT plansat NAMESPACE plansat:: FILE plansat-config.cmake DESTINATION "${package_directory}")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(plansat-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/plansat-config-version.cmake" DESTINATION "${package_directory}")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
    OUTPUT_VARIABLE pkg_config_to_prefix)
configure_file(cmake/plansat.pc.in plansat.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/plansat.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

configure_file(packaging/plansat.1.in plansat.1 @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/plansat.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES packaging/completion.bash
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME plansat)
install(DIRECTORY examples DESTINATION "${CMAKE_INSTALL_DATADIR}/plansat")
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The plansat project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Finds plans for classical PDDL tasks, by SAT and by forward search.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
