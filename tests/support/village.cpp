#include "tests/support/village.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"

namespace cuestack::test {

Village::Village() {
    Catalog catalog;
    const BankId work = catalog.banks.add({.name = "work", .file = "banks/work.json"});
    const BankId music = catalog.banks.add({.name = "music", .file = "banks/music.json", .rank = 1});
    catalog.cues.add({.name = "axe",
                      .bank = work,
                      .clips = {{.file = "audio/axe1.wav"}, {.file = "audio/axe2.wav", .gainDb = -2}},
                      .gainDb = -1});
    catalog.cues.add({.name = "saw", .bank = work, .clips = {{.file = "audio/saw.wav"}}, .gainDb = -4});
    catalog.cues.add({.name = "theme",
                      .bank = music,
                      .clips = {{.file = "audio/theme.wav", .loopEndFrame = 4000}},
                      .pan = -1,
                      .loop = true});
    catalog.stacks.add({.name = "jobs", .limit = 3, .tracks = {{.target = "axe"}}});
    write(projectName, writeProjectFile(catalog));
    write("banks/work.json", writeBankFiles(catalog, {work}).at(work));
    write("banks/music.json", writeBankFiles(catalog, {music}).at(music));
    writeWav("audio/axe1.wav", {flat(0.1F, 480)});
    writeWav("audio/axe2.wav", {flat(0.2F, 480)});
    writeWav("audio/saw.wav", {flat(0.3F, 480)});
    writeWav("audio/theme.wav", {flat(0.5F, 4800)});
}

void Village::replaceText(const std::string& name, const std::string& old, const std::string& with) const {
    std::string text = read(name);
    const std::size_t at = text.find(old);
    if (at == std::string::npos) throw std::runtime_error(name + " does not hold " + old);
    write(name, text.replace(at, old.size(), with));
}

std::map<std::string, std::string> contentsOf(const std::filesystem::path& folder) {
    std::map<std::string, std::string> contents;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            contents[pathToUtf8(entry.path().lexically_relative(folder))] = readJsonFile(entry.path());
    return contents;
}

} // namespace cuestack::test
