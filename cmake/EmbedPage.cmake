# Writes page.html and page.css of PAGE_DIRECTORY, and the script BUNDLE, into HEADER as string constants.
cmake_minimum_required(VERSION 4.4)

file(READ "${PAGE_DIRECTORY}/page.html" html)
file(READ "${PAGE_DIRECTORY}/page.css" css)
file(READ "${BUNDLE}" js)
file(WRITE "${HEADER}" "#pragma once\n#include <string_view>\n")
foreach(part html css js)
    file(APPEND "${HEADER}" "inline constexpr std::string_view page_${part} = R\"source(${${part}})source\";\n")
endforeach()
