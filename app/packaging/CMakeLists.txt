include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Cuestack)
install(TARGETS cuestack_library EXPORT Cuestack INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/include/cuestack TYPE INCLUDE)
install(EXPORT Cuestack NAMESPACE Cuestack:: FILE CuestackConfig.cmake DESTINATION ${cmake_folder})
# What was written against one release works with every later one.
write_basic_package_version_file(CuestackConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/CuestackConfigVersion.cmake DESTINATION ${cmake_folder})

# From the file's own place, so that the installed tree can be moved.
file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cuestack.pc.in cuestack.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cuestack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The editor looks for this folder from its own.
cmake_path(SET share NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/cuestack)
if(NOT CUESTACK_RUNTIME)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${share})
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/integrations/examples/
        ${PROJECT_SOURCE_DIR}/engine/integrations/nethack DESTINATION ${share}/examples/library)
endif()

if(CUESTACK_PROGRAMS)
    install(TARGETS cuestack cuestack-cli)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/demo ${PROJECT_SOURCE_DIR}/resources/templates DESTINATION ${share})
    install(FILES cuestack.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/cuestack.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    # Qt's platforms and FFmpeg are loaded at run time, where dpkg-shlibdeps cannot see them.
    string(REGEX MATCH "^[0-9]+" avformat_major "${Ffmpeg_libavformat_VERSION}")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libavformat${avformat_major}")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "espeak-ng, timgm6mb-soundfont, fonts-open-sans, fonts-dejavu-core")
    set(CPACK_PACKAGE_NAME cuestack)
    set(CPACK_DEBIAN_PACKAGE_REPLACES cuestack-library)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS cuestack-library)
else()
    set(CPACK_PACKAGE_NAME cuestack-library)
endif()

if(PROJECT_IS_TOP_LEVEL)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        set(CPACK_GENERATOR DEB)
    else()
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_PACKAGE_CONTACT "The Cuestack maintainers" CACHE STRING "The Maintainer field of the .deb")
    set(CPACK_PACKAGE_DESCRIPTION
        "Edit cues and stack limits while you hear them, and export a JSON catalog.\n"
        "The editor, the command line and the game run one deterministic engine.")
    string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    # Loaded at run time, and so unseen by dpkg-shlibdeps.
    string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${CPACK_DEBIAN_PACKAGE_DEPENDS} libpulse0 libasound2)
    set(CPACK_DEBIAN_PACKAGE_SECTION sound)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
    include(CPack)
endif()
