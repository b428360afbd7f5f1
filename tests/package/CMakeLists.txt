# tools/check-package runs this against the installed library. Here it is built for its warnings, and for lint.
enable_language(C)
add_executable(nethack-stand-in nethack/game.c ${PROJECT_SOURCE_DIR}/examples/library/nethack/cuestack_sound.c)
target_include_directories(nethack-stand-in PRIVATE nethack)
target_compile_definitions(nethack-stand-in PRIVATE SND_SOUNDEFFECTS_AUTOMAP)
target_link_libraries(nethack-stand-in PRIVATE Cuestack::cuestack $<$<PLATFORM_ID:Linux>:m>)
set_target_properties(nethack-stand-in PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
cuestack_warnings(nethack-stand-in)
