#include "tests/bench/scale/generated_project.h"

#include "engine/catalog/files/project_writer.h"
#include "tests/bench/sound_file.h"

#include <array>
#include <fstream>
#include <random>

namespace cuestack::bench {

std::filesystem::path generateProject(const std::filesystem::path& folder, int cues) {
    constexpr int banks = 20;
    constexpr int stacks = 40;
    constexpr int buses = 8;
    constexpr std::array things{"step", "sword", "arrow", "door", "engine", "bird", "voice", "menu"};
    constexpr std::array surfaces{"grass", "stone", "wood", "metal", "water", "snow", "sand"};
    std::mt19937 random(1);

    Catalog catalog;
    for (int bus = 0; bus < buses; ++bus) catalog.buses.add({.name = "bus_" + std::to_string(bus)});
    for (int stack = 0; stack < stacks; ++stack)
        catalog.stacks.add({.name = "stack_" + std::to_string(stack), .limit = 8, .rank = stack});
    for (int rank = 0; rank < banks; ++rank) {
        const std::string bankName = "bank_" + std::to_string(rank);
        const BankId bank = catalog.banks.add({.name = bankName, .file = bankName + ".json", .rank = rank});
        std::filesystem::create_directories(folder / bankName);
        const std::filesystem::path sound = folder / (bankName + ".wav");
        writeMono(sound, std::vector<float>(outputRateHz / 2, 0.25F));

        for (int number = rank; number < cues; number += banks) {
            const std::string name = std::string(things[random() % things.size()]) + '_' +
                                     surfaces[random() % surfaces.size()] + '_' + std::to_string(number);
            const std::string file = (bankName + '/').append(name).append(".wav");
            std::filesystem::create_hard_link(sound, folder / file);
            catalog.cues.add({.name = name,
                              .bank = bank,
                              .clips = {{.file = file}},
                              .gainDb = static_cast<double>(random() % 240) / -10,
                              .pitchRandomSt = 0.5,
                              .stack = "stack_" + std::to_string(random() % stacks),
                              .bus = "bus_" + std::to_string(random() % buses)});
        }
        std::ofstream(folder / (bankName + ".json")) << writeBankFiles(catalog, {bank}).at(bank);
    }
    std::filesystem::path project = folder / "scale.cuestack.json";
    std::ofstream(project) << writeProjectFile(catalog);
    return project;
}

} // namespace cuestack::bench
