# Applies CUESTACK_SANITIZE to every target.

if(CUESTACK_SANITIZE)
    add_compile_options(-fsanitize=${CUESTACK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    # GCC gives false warnings about std::variant once it is instrumented.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    add_link_options(-fsanitize=${CUESTACK_SANITIZE})
    # Bounds checks in the standard containers, which the address sanitizer cannot see inside their capacity.
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(CUESTACK_SANITIZE MATCHES thread)
    add_compile_options("SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/tsan_queue_hooks.h"
                        $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()
