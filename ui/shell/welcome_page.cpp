#include "ui/shell/welcome_page.h"

#include "ui/widgets/controls.h"

#include <QAction>
#include <QDir>
#include <QGridLayout>
#include <QPushButton>

namespace cuestack {

WelcomePage::WelcomePage(const Commands& commands, ProjectKeeper& keeper) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(8);
    const auto addHeading = [&](const QString& text, const char* role) {
        QLabel* heading = makeLabel(text, role);
        heading->setContentsMargins(0, 0, 0, 4);
        grid->addWidget(heading, grid->rowCount(), 0, 1, 2);
    };
    const auto addChoice = [&](const QString& text, const QString& help, const std::function<void()>& run) {
        constexpr int buttonWidth = 220;
        constexpr int helpWidth = 460;
        auto* button =
            new QPushButton(withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideMiddle, buttonWidth - 24)));
        describeControl(button, text, help);
        button->setMinimumSize(buttonWidth, 30);
        connect(button, &QPushButton::clicked, this, run);
        const int row = grid->rowCount();
        grid->addWidget(button, row, 0);
        grid->addWidget(makeLabel(fontMetrics().elidedText(help, Qt::ElideMiddle, helpWidth), "dim"), row, 1);
        return button;
    };
    const auto command = [&](const char* name) { return [action = commands[name]] { action->trigger(); }; };

    addHeading("Cuestack", "banner");
    addHeading(tr("Edit a game's sounds, and hear them as the game will."), "dim");
    QPushButton* demo = addChoice(
        tr("Open the demo"), tr("A small strategy game to play with. You edit your own copy."), command("openDemo"));
    setRole(demo, "primary");
    setFocusProxy(demo);
    addChoice(tr("Start from a folder of sounds…"), tr("Makes a project there, with a cue for each set of takes."),
              command("newFromFolder"));
    addChoice(tr("New project…"), tr("Empty, or from a template for one of five kinds of game."), command("new"));
    addChoice(tr("Open a project…"), tr("Or a bare stack file. You can also drop one here."), command("open"));

    constexpr int mostListed = 6;
    const QStringList recoverable = keeper.recoverableProjects();
    QStringList projects = recoverable + keeper.recentProjects().mid(0, mostListed);
    projects.removeDuplicates();
    if (!projects.isEmpty()) {
        grid->setRowMinimumHeight(grid->rowCount(), 12);
        addHeading(tr("RECENT"), "heading");
    }
    for (const QString& file : projects) {
        const QString folder = QDir::toNativeSeparators(QFileInfo(file).path());
        addChoice(QFileInfo(file).fileName(),
                  recoverable.contains(file) ? tr("Has edits to recover. %1").arg(folder) : folder,
                  [&keeper, file] { keeper.open(file); });
    }

    auto* centred = new QGridLayout(this);
    centred->addLayout(grid, 1, 1);
    for (const int edge : {0, 2}) {
        centred->setColumnStretch(edge, 1);
        centred->setRowStretch(edge, 2 + edge / 2);
    }
}

} // namespace cuestack
