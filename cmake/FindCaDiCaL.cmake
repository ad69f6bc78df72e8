# CaDiCaL ships no CMake config. Defines CaDiCaL::CaDiCaL, and CaDiCaL_HAS_PROPAGATOR where the library
# has the external propagator and work limits of version 3.
find_path(CaDiCaL_INCLUDE_DIR cadical.hpp)
find_library(CaDiCaL_LIBRARY cadical)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CaDiCaL REQUIRED_VARS CaDiCaL_LIBRARY CaDiCaL_INCLUDE_DIR)

if(CaDiCaL_FOUND AND NOT TARGET CaDiCaL::CaDiCaL)
    add_library(CaDiCaL::CaDiCaL UNKNOWN IMPORTED)
    set_target_properties(CaDiCaL::CaDiCaL PROPERTIES
        IMPORTED_LOCATION "${CaDiCaL_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${CaDiCaL_INCLUDE_DIR}")

    include(CheckCXXSourceCompiles)
    include(CMakePushCheckState)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_LIBRARIES CaDiCaL::CaDiCaL)
    check_cxx_source_compiles([[
        #include <cadical.hpp>
        int main() {
            CaDiCaL::Solver solver;
            solver.connect_external_propagator(nullptr);
            return solver.get_statistic_value("ticks") > 0;
        }]] CaDiCaL_HAS_PROPAGATOR)
    cmake_pop_check_state()
    target_compile_definitions(CaDiCaL::CaDiCaL INTERFACE
        PLANSAT_HAS_PROPAGATOR=$<BOOL:${CaDiCaL_HAS_PROPAGATOR}>)
endif()
