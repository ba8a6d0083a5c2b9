// Keys go by their place, so that none has two meanings in any layout.
#include "controls.h"

#include "window.h"

#define KEY(name) .key = SDL_SCANCODE_##name
#define KEYS(name, other) KEY(name), .other_key = SDL_SCANCODE_##other

const control controls[ACTION_COUNT] = {
    [ACTION_OPEN] = {"Open", "open a file", KEY(O), .modifier = SDL_KMOD_CTRL},
    [ACTION_TREE] = {"Tree", "the tree of nodes", KEY(T)},
    [ACTION_SEARCH] = {"Search", "search the tree", KEY(F), .modifier = SDL_KMOD_CTRL},
    [ACTION_FRAME] = {"Frame", "frame the selection, or all", KEY(F)},
    [ACTION_HIDE] = {"Hide", "hide the selection", KEYS(DELETE, BACKSPACE)},
    [ACTION_ISOLATE] = {"Isolate", "hide all but the selection", KEY(I)},
    [ACTION_SHOW_ALL] = {"Show all", "show all that is hidden", KEY(U)},
    [ACTION_FRONT] = {"Front", "from the front, or the back", KEYS(1, KP_1)},
    [ACTION_SIDE] = {"Side", "from the right, or the left", KEYS(3, KP_3)},
    [ACTION_TOP] = {"Top", "from above, or below", KEYS(7, KP_7)},
    [ACTION_ORTHO] = {"Ortho", "orthographic or perspective", KEYS(5, KP_5)},
    [ACTION_RESET] = {"Reset", "the scene's own camera", KEY(R)},
    [ACTION_EDGES] = {"Edges", "outlines and creases", KEY(G)},
    [ACTION_SECTION] = {"Section", "cut the scene open", KEY(K)},
    [ACTION_NEXT_AXIS] = {"Axis", "the section's next axis", KEY(J)},
    [ACTION_FLIP] = {"Flip", "keep the section's other side", KEY(K), .modifier = SDL_KMOD_SHIFT},
    [ACTION_LOWER] = {"", "move the section back", KEY(COMMA), .repeats = true},
    [ACTION_RAISE] = {"", "move the section on", KEY(PERIOD), .repeats = true},
    [ACTION_PAUSE] = {"Pause", "play or pause", KEY(SPACE)},
    [ACTION_CULLING] = {"Culling", "counters and times", KEY(TAB)},
    [ACTION_MODE] = {"Mode", "the next culling mode", KEY(M)},
    [ACTION_LOD] = {"LOD", "level of detail", KEY(L)},
    [ACTION_PAINT] = {"Paint", "paint by fate, ID, level or HZB", KEY(P)},
    [ACTION_OUTSIDE] = {"Outside", "look at the camera from outside", KEY(O)},
    [ACTION_FREEZE] = {"Freeze", "freeze the culling camera", KEY(X)},
    [ACTION_HIDE_CULLED] = {"Drawn", "leave out what is culled", KEY(C)},
    [ACTION_VSYNC] = {"", "vsync", KEY(V)},
    [ACTION_BARS] = {"", "the bars and panels", KEY(B)},
    [ACTION_SCREENSHOT] = {"", "save a screenshot", KEY(F12)},
    [ACTION_CAPTURE] = {"", "save a capture", KEY(F9)},
    [ACTION_HELP] = {"Help", "all the controls", KEYS(H, F1)},

    [ACTION_AXIS] = {"", "cut square to this axis"},
    [ACTION_SELECT] = {"", "select; Ctrl adds, and a double click frames"},
    [ACTION_FOLD] = {"", "fold or unfold"},
    [ACTION_SHOW] = {"", "hide or show"},
    [ACTION_SLIDE] = {"", "drag to move the section"},
    [ACTION_WIDEN] = {"", "drag to widen the tree"},
};

// Shift also speeds up flying, so it stands in the way of no key.
action_kind action_of_key(const SDL_KeyboardEvent *key)
{
    bool has_ctrl = key->mod & SDL_KMOD_CTRL;
    action_kind found = ACTION_NONE;
    for (action_kind action = 0; action < ACTION_COUNT; action++) {
        const control *each = &controls[action];
        if (!key->scancode || (key->scancode != each->key && key->scancode != each->other_key) ||
            (key->repeat && !each->repeats) || key->mod & (SDL_KMOD_LALT | SDL_KMOD_GUI))
            continue;
        if (each->modifier & key->mod)
            return action;
        if (!each->modifier && !has_ctrl)
            found = action;
    }
    return found;
}

key_name action_key_name(action_kind action)
{
    const control *own = &controls[action];
    const char *prefix = own->modifier == SDL_KMOD_CTRL ? "Ctrl+" : own->modifier ? "Shift+" : "";
    key_name name = {""};
    if (own->key)
        snprintf(name.text, sizeof name.text, "%s%s", prefix, window_key_name(own->key));
    return name;
}

void list_controls(text_page *page)
{
    page_add(page, "drag", "orbit");
    page_add(page, "middle", "pan, as does Shift+drag");
    page_add(page, "right", "look around");
    page_add(page, "wheel", "zoom");
    page_add(page, "click", "%s", controls[ACTION_SELECT].effect);
    page_add(page, "drop", "open a file");
    char keys[128] = "";
    for (const char *letter = "WASDQE"; *letter; letter++)
        SDL_strlcat(keys, window_key_name((SDL_Scancode)(SDL_SCANCODE_A + *letter - 'A')),
                    sizeof keys);
    page_add(page, keys, "fly; Shift is faster");
    page_add(page, "arrows", "walk the tree, or the HZB's mips");
    for (action_kind action = 0; action < ACTION_COUNT; action++)
        if (controls[action].key)
            page_add(page, action_key_name(action).text, "%s", controls[action].effect);
    page_add(page, "Escape", "end a search or the help; else leave");
}
