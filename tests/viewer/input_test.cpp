#include <doctest/doctest.h>

#include <cmath>
#include <vector>

#include "linux/input_decoder.hpp"

namespace multum::board::input_test {
namespace {

struct Raw {
    std::uint16_t type;
    std::uint16_t code;
    std::int32_t value;
};

/// Sends one report, and gives what comes of it in words; places are in percent.
std::string told(InputDecoder& decoder, std::vector<Raw> report) {
    std::deque<display::Event> events;
    report.push_back({EV_SYN, SYN_REPORT, 0});
    for (const Raw& raw : report) decoder.take({.type = raw.type, .code = raw.code, .value = raw.value}, events);
    std::string text;
    const auto percent = [](double share) { return std::to_string(std::lround(100 * share)); };
    for (const display::Event& event : events) {
        if (const auto* pointer = std::get_if<display::PointerChange>(&event)) {
            text += std::array{"finger", "main", "other"}.at(static_cast<std::size_t>(pointer->tool));
            text += std::to_string(pointer->finger);
            text += std::array{" down ", " moved ", " up "}.at(static_cast<std::size_t>(pointer->phase));
            text += percent(pointer->x) + ',' + percent(pointer->y);
        } else if (const auto* key = std::get_if<display::KeyChange>(&event)) {
            text += {key->pressed ? '+' : '-', static_cast<char>(key->key)};
        } else if (const auto* turn = std::get_if<display::WheelTurn>(&event)) {
            text += "wheel " + percent(turn->notches);
        } else {
            text += std::holds_alternative<display::Quit>(event) ? "quit" : "lost";
        }
        text += ';';
    }
    return text;
}

constexpr input_absinfo across{.minimum = 100, .maximum = 1099};
constexpr input_absinfo down{.maximum = 499};

TEST_CASE("keys count once, by their place on a US keyboard, and Ctrl+C quits") {
    InputDecoder keyboard({}, 0);
    CHECK(told(keyboard, {{EV_KEY, KEY_M, 1}, {EV_KEY, KEY_M, 2}, {EV_KEY, KEY_M, 0}}) == "+m;-m;");
    CHECK(told(keyboard, {{EV_KEY, KEY_P, 1}, {EV_KEY, KEY_L, 1}, {EV_KEY, KEY_DOT, 1}, {EV_KEY, KEY_EQUAL, 1}}) ==
          "+p;+l;+.;++;");
    CHECK(told(keyboard, {{EV_KEY, KEY_F1, 1}, {EV_KEY, KEY_POWER, 1}}) == "+h;");
    CHECK(told(keyboard, {{EV_KEY, KEY_LEFTCTRL, 1}, {EV_KEY, KEY_X, 1}, {EV_KEY, KEY_C, 1}}) == "quit;");
    CHECK(told(keyboard, {{EV_KEY, KEY_LEFTCTRL, 0}, {EV_KEY, KEY_C, 1}}) == "+c;");
}

TEST_CASE("a resistive panel's finger is where the whole report puts it") {
    InputDecoder panel({across, down}, 0);
    CHECK(told(panel, {{EV_KEY, BTN_TOUCH, 1}, {EV_ABS, ABS_X, 350}, {EV_ABS, ABS_Y, 250}}) == "finger0 down 25,50;");
    CHECK(told(panel, {{EV_ABS, ABS_PRESSURE, 9}}) == "");
    CHECK(told(panel, {{EV_ABS, ABS_X, 5000}}) == "finger0 moved 100,50;");
    CHECK(told(panel, {{EV_KEY, BTN_TOUCH, 0}}) == "finger0 up 100,50;");
    CHECK(told(panel, {{EV_ABS, ABS_X, 200}}) == "");
}

TEST_CASE("fingers in slots are told apart, and their copy as a plain touch is not counted") {
    InputDecoder panel({across, down, input_absinfo{.maximum = 59}}, 2);
    CHECK(told(panel, {{EV_ABS, ABS_MT_TRACKING_ID, 7},
                       {EV_ABS, ABS_MT_POSITION_X, 200},
                       {EV_ABS, ABS_MT_SLOT, 1},
                       {EV_ABS, ABS_MT_TRACKING_ID, 8},
                       {EV_ABS, ABS_MT_POSITION_Y, 100},
                       {EV_KEY, BTN_TOUCH, 1},
                       {EV_ABS, ABS_X, 200}}) == "finger20 down 10,0;finger21 down 0,20;");
    CHECK(told(panel, {{EV_ABS, ABS_MT_POSITION_X, 600}}) == "finger21 moved 50,20;");
    CHECK(told(panel, {{EV_ABS, ABS_MT_TRACKING_ID, 9}}) == "finger21 up 50,20;finger21 down 50,20;");
    CHECK(told(panel, {{EV_ABS, ABS_MT_SLOT, 59}, {EV_ABS, ABS_MT_TRACKING_ID, 10}}) == "");
    CHECK(told(panel, {{EV_ABS, ABS_MT_SLOT, 0}, {EV_ABS, ABS_MT_TRACKING_ID, -1}}) == "finger20 up 10,0;");

    CHECK(told(panel, {{EV_SYN, SYN_DROPPED, 0}, {EV_ABS, ABS_MT_TRACKING_ID, 11}}) == "lost;");
    CHECK(told(panel, {{EV_ABS, ABS_MT_TRACKING_ID, 12}}) == "finger20 down 10,0;");
}

TEST_CASE("a mouse drags without bounds, from the corner") {
    InputDecoder mouse({}, 0);
    CHECK(told(mouse, {{EV_REL, REL_X, 300}, {EV_REL, REL_WHEEL, -1}}) == "wheel -100;");
    CHECK(told(mouse, {{EV_KEY, BTN_RIGHT, 1}}) == "other0 down 0,0;");
    CHECK(told(mouse, {{EV_REL, REL_Y, -1500}, {EV_KEY, BTN_LEFT, 0}}) == "other0 moved 0,-150;");
    CHECK(told(mouse, {{EV_KEY, BTN_RIGHT, 0}}) == "other0 up 0,-150;");
}

}  // namespace
}  // namespace multum::board::input_test
