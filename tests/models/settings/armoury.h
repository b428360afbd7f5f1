#pragma once

#include "models/document/edit_field.h"
#include "tests/models/edits/small_project.h"

namespace cuestack::test {

/// `rifle` and `pistol` are in `weapons/guns`, `sword` is in `weapons`, and `click` and `volley` are in no folder.
struct Armoury : SmallProject {
    Armoury()
        : SmallProject(R"(
    "banks": [{"name": "sfx", "cues": {
        "rifle": {"folder": "weapons/guns", "gain_db": -1, "clips": ["rifle.wav"]},
        "pistol": {"folder": "weapons/guns", "priority": 7, // Never lose it.
                   "clips": ["pistol.wav"]},
        "sword": {"folder": "weapons", "clips": ["sword.wav"]},
        "click": {"clips": ["click.wav"]},
        "volley": {"mode": "sequence", "gain_db": -2, "loop": true, "space": "2d",
                   "parts": [{"cue": "rifle", "gain_db": -4}, {"clips": ["smoke.wav"]}]}}}],
    "folders": {"weapons": {"gain_db": -14, "loop": true, "priority": 20, "bus": "war", "falloff": "near",
                            "curves": [{"parameter": "zoom", "target": "gain_db", "points": [[0, 0], [1, -20]]}]},
                "weapons/guns": {"gain_db": -6, "stack": "shots"}},
    "falloffs": {"near": [[0, 1], [10, 0]]},
    "parameters": {"zoom": {}}, "stacks": {"shots": {}}, "buses": {"war": {}, "steel": {}})",
                       2) {}

    FolderId folderAt(const char* path) const { return catalog().find<Folder>(path).value(); }
    SettingsRef ref(const char* cue) const { return {id(cue)}; }
    SettingsRef part(const char* cue, std::size_t index) const { return {id(cue), PartPath().child(index)}; }
    /// As the engine resolves it.
    Cue heard(const char* name) const { return Inheritance(catalog()).resolved(cue(name)); }
    bool enter(const std::vector<SettingsRef>& refs, const char* key, const Entry& entry) {
        return editSetting(document, refs, fieldOf<Cue>(key), entry);
    }
};

} // namespace cuestack::test
