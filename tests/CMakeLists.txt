find_package(doctest REQUIRED)

# Each unit costs seconds for the standard library's templates alone, so only the product is ever built file by file.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.cpp)
add_library(test_shared STATIC ${shared_sources})
target_include_directories(test_shared PUBLIC .)
target_link_libraries(test_shared PUBLIC grounding platform sat validation doctest::doctest)
target_compile_definitions(test_shared PUBLIC
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    PLANSAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    PLANSAT_BINARY="$<TARGET_FILE:plansat>")

# One test program for each module.
foreach(module IN ITEMS platform util pddl formats validation grounding analysis heuristics search cnf encodings
        plan_optimization sat portfolio diagnosis explain api cli)
    file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
    add_executable(test_${module} ${sources})
    target_link_libraries(test_${module} PRIVATE test_shared)
    # Optimising the tests' own code takes far longer than running it.
    target_compile_options(test_${module} PRIVATE -O0)
    plansat_precompile_headers(test_${module} test_platform <doctest/doctest.h> <nlohmann/json.hpp>)
    add_test(NAME ${module} COMMAND test_${module} --source-file-exclude=*/cli/option_combinations.cpp)
endforeach()
# The command line's tests take the longest, so they start first, as two processes.
add_test(NAME cli_option_combinations COMMAND test_cli --source-file=*/cli/option_combinations.cpp)
set_tests_properties(cli cli_option_combinations PROPERTIES COST 100)
foreach(module IN ITEMS portfolio diagnosis explain)
    target_link_libraries(test_${module} PRIVATE ${module})
endforeach()
target_link_libraries(test_api PRIVATE plansat::plansat)
add_dependencies(test_cli plansat)
add_dependencies(test_explain plansat)
