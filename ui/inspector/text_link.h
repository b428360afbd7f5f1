#pragma once

#include <QAbstractButton>

namespace cuestack {

/// One line of small text that can be clicked. It is cut short to fit, unless it is an action.
class TextLink final : public QAbstractButton {
public:
    explicit TextLink(bool isAction);

    void showText(const QString& text, const QString& help);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    bool isAction_;
};

} // namespace cuestack
