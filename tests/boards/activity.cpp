// Plays SDLActivity for libmain.so on Linux, and a user who takes a screenshot once the scene shows, and then quits.
#include <SDL.h>

namespace {

void press(SDL_Keycode key) {
    SDL_Event event{.key{.type = SDL_KEYDOWN, .keysym{.sym = key}}};
    SDL_PushEvent(&event);
}

}  // namespace

// This takes the place of SDL's own. The title names the mode, which M changes.
void SDL_SetWindowTitle(SDL_Window* /*window*/, const char* title) {  // NOLINT(readability-identifier-naming)
    if (SDL_strstr(title, " mip+lod")) {
        press(SDLK_g);
        press(SDLK_m);
    } else if (SDL_strstr(title, " lod")) {
        press(SDLK_AC_BACK);  // leaves the full screen
        press(SDLK_AC_BACK);
    }
}

int main(int argc, char* argv[]) { return SDL_main(argc, argv); }
