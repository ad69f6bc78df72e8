# The headers that nearly every module reads, and any further arguments, are compiled once, by `owner`.
function(plansat_precompile_headers target owner)
    if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
        return()
    elseif(target STREQUAL owner)
        target_precompile_headers(${target} PRIVATE
            <algorithm> <chrono> <expected> <filesystem> <format> <functional> <map> <memory> <mutex> <optional> <random>
            <ranges> <set> <thread> <boost/unordered/unordered_flat_map.hpp> <boost/unordered/unordered_flat_set.hpp>
            ${ARGN})
    else()
        target_precompile_headers(${target} REUSE_FROM ${owner})
    endif()
endfunction()

# Each module sees only the headers of the modules that it uses, so a wrong dependency fails to build.
function(plansat_export_headers target name directory)
    set(root "${PROJECT_BINARY_DIR}/include/${name}")
    file(MAKE_DIRECTORY "${root}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${directory}" "${root}/${name}" SYMBOLIC)
    target_include_directories(${target} PUBLIC "${root}")
endfunction()

# Defines the static library of one module, which can be linked into the shared library.
function(plansat_add_library name directory)
    cmake_parse_arguments(PARSE_ARGV 2 module "" "" USES)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${directory}/*.cpp" "${directory}/*.hpp")
    add_library(${name} STATIC ${sources})
    set_target_properties(${name} PROPERTIES
        POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    plansat_export_headers(${name} ${name} ${directory})
    target_link_libraries(${name} PUBLIC ${module_USES})
    plansat_precompile_headers(${name} util)
endfunction()
