# Bundles the modules of explain's page with esbuild, and embeds the page in the header page_sources.hpp.
# The target page_sources builds that header alone.
function(plansat_embed_page target directory)
    find_program(ESBUILD_EXECUTABLE esbuild REQUIRED)
    file(GLOB modules CONFIGURE_DEPENDS "${directory}/*.js")
    set(output_directory "${PROJECT_BINARY_DIR}/page")
    set(bundle "${output_directory}/bundle.js")
    set(header "${output_directory}/page_sources.hpp")
    set(embed_script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedPage.cmake")
    file(MAKE_DIRECTORY "${output_directory}")

    # esbuild names each module by its path from the working directory, so the bundle has no build path.
    add_custom_command(OUTPUT "${header}"
        COMMAND "${ESBUILD_EXECUTABLE}" main.js --bundle --format=esm --target=es2022 --log-level=warning
            "--outfile=${bundle}"
        COMMAND "${CMAKE_COMMAND}" "-DPAGE_DIRECTORY=${directory}" "-DBUNDLE=${bundle}" "-DHEADER=${header}"
            -P "${embed_script}"
        BYPRODUCTS "${bundle}"
        DEPENDS ${modules} "${directory}/page.html" "${directory}/page.css" "${embed_script}"
        WORKING_DIRECTORY "${directory}"
        COMMENT "Bundling the page of explain"
        VERBATIM)
    add_custom_target(page_sources DEPENDS "${header}")
    add_dependencies(${target} page_sources)
    target_include_directories(${target} SYSTEM PRIVATE "${output_directory}")
endfunction()
