# How multum's programs are linked.
option(MULTUM_STATIC_RUNTIME "Link the C++ runtime into the programs, for systems whose own is older" ON)

if(MULTUM_STATIC_RUNTIME AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Its symbols stay private, since system libraries such as Mesa load the system's libstdc++.
  add_link_options(-static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
  # The arithmetic helpers come from libgcc.a, since std::format needs some that Debian 12's libgcc_s lacks. The
  # unwinder stays shared: exceptions cross from the window module and from system libraries.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -l:libstdc++.a -lgcc")
endif()

add_link_options(LINKER:--gc-sections)

# For a fully static program. A libstdc++.a that was built for glibc 2.33 or earlier, as conda-forge's is, has only weak
# references to these functions. The linker would resolve them to null.
set(multum_static_link_options cond_broadcast cond_destroy cond_signal cond_wait create detach getspecific join key_create
    key_delete mutex_lock mutex_unlock once rwlock_rdlock rwlock_unlock rwlock_wrlock setspecific)
list(TRANSFORM multum_static_link_options PREPEND LINKER:--undefined=pthread_)
list(APPEND multum_static_link_options LINKER:--undefined=sched_yield -static)
