// The camera's path: down to the road, into the village, around the church and back over the lake.
#pragma once

#include "demo/stage.hpp"

namespace multum::demo {

/// Where the camera is once `share` of the loop has passed. It does not depend on the seed.
Vec flight_eye(float share);

void add_flight(Stage& stage);

}  // namespace multum::demo
