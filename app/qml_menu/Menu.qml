import QtQuick
import QtQuick.Controls

// The buttons say what happened, and the project decides what is heard.
Column {
    width: 360
    padding: 20
    spacing: 10

    Button {
        objectName: "start"
        text: "New game"
        onClicked: {
            Sound.play("confirm")
            Sound.setScore("peace")
        }
    }
    Button {
        objectName: "attack"
        text: "Attack"
        onClicked: {
            Sound.event("battle_began")
            Sound.after(500, () => Sound.say("Understood. Hold the bridge. Out."))
        }
    }
    Label {
        id: subtitle
        objectName: "subtitle"
        property double play: 0
        height: 40
        textFormat: Text.PlainText
    }

    Component.onCompleted: Sound.decided.connect(line => {
        if (line.text) {
            subtitle.text = line.text
            subtitle.play = line.play
        } else if (Sound.isDone(subtitle.play)) {
            subtitle.text = ""
        }
    })
}
