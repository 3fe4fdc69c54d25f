#pragma once

/// Marks a declaration that the shared library exports; everything else is hidden. The CMake target
/// defines RELIQUARY_SHARED for a shared library. A static library exports nothing, so that each
/// plug-in that links it keeps its copy private.
#ifndef RELIQUARY_SHARED
#define RELIQUARY_API
#elif !defined(_WIN32)
#define RELIQUARY_API __attribute__((visibility("default")))
#elif defined(RELIQUARY_EXPORTS)
#define RELIQUARY_API __declspec(dllexport)
#else
#define RELIQUARY_API __declspec(dllimport)
#endif
