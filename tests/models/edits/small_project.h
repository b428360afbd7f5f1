#pragma once

#include "models/base/qt_text.h"
#include "models/document/document.h"
#include "tests/support/scratch.h"

namespace cuestack::test {

/// A document open on a project file with this text, in a scratch folder.
struct SmallProject {
    explicit SmallProject(const std::string& members, int format = 1) {
        const Problems errors = document.open(
            folder.write("game.cuestack.json", R"({"cuestack": )" + std::to_string(format) + ", " + members + '}'));
        if (!errors.empty()) throw std::runtime_error(describe(errors.front()));
        QObject::connect(&document, &Document::refused, &document, [this](const QString& why) { refusal = why; });
    }

    const Catalog& catalog() const { return document.catalog(); }
    BankId bank(const char* name) const { return catalog().find<Bank>(name).value(); }
    /// As a game finds it, or else in this bank.
    CueId id(const std::string& name, const char* inBank = nullptr) const {
        return document.names().find(name, inBank ? std::vector{bank(inBank)} : banksOpenFirst(catalog())).value();
    }
    const Cue& cue(const std::string& name, const char* inBank = nullptr) const {
        return catalog().cues[id(name, inBank)];
    }

    /// The names in a bank, in the order added.
    QString namesIn(const char* bankName) const {
        QStringList names;
        catalog().cues.forEach([&](CueId, const Cue& record) {
            if (record.bank == bank(bankName)) names += toQt(record.name);
        });
        return names.join(' ');
    }
    QString tracks() const {
        QStringList targets;
        catalog().stacks.forEach([&](StackId, const Stack& stack) {
            for (const Track& track : stack.tracks) targets += toQt(track.target);
        });
        return targets.join(' ');
    }

    bool edit(const std::function<void(Catalog&, const NameIndex&)>& change) {
        return document.edit("Edit", [&](Catalog& draft) { change(draft, document.names()); });
    }

    Scratch folder;
    Document document;
    QString refusal;
};

} // namespace cuestack::test
