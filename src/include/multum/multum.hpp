// All that an application needs in C++. multum.h is the same for C.
#pragma once

#include <multum/buffers.hpp>
#include <multum/convert.hpp>
#include <multum/names.hpp>
#include <multum/pack.hpp>
#include <multum/renderer.hpp>
#include <multum/telemetry.hpp>
#include <multum/world.hpp>
