"""The colours of each theme. Tests check their contrast, also for the colour-blind."""

LIGHT = {
    "BACKGROUND": "#f2f4f7", "CARD": "#ffffff", "TEXT": "#171c26", "MUTED": "#566072",
    "LINE": "#d5dae2", "TRACK": "#edf0f4", "FAINT_INK": "#b4bac6",
    "ACCENT": "#25324d", "SELECTED": "#d9e5f6",
    "GOOD": "#14573f", "GOOD_FILL": "#dff1e9", "WARNING": "#7a4300", "WARNING_FILL": "#ffedc7",
    "ERROR": "#a3231a", "ERROR_FILL": "#fde7e4", "MISTAKE": "#b3261e",
    "POSITIVE": "#1f5fb0", "NEGATIVE": "#c2410c",
    "MODEL_COLOURS": ("#aa4d00", "#007757", "#075092", "#a6457f", "#6651c2", "#505826"),
    "FILE_COLOURS": ("#0b6b80", "#5c6420", "#3d4654", "#7a5240", "#a8202c"),
    "RUN_COLOURS": ("#a86700", "#171c26", "#bc1a28", "#1a7fa3", "#385000", "#946755", "#6b7380"),
    # After Paul Tol's "muted" scheme. Wherever they are used, the digits are also named.
    "DIGIT_COLOURS": (
        "#332288", "#3f9fd0", "#117733", "#cc6677", "#999933",
        "#aa4499", "#44aa99", "#882255", "#c9951b", "#777777",
    ),
}  # fmt: skip

DARK = {
    "BACKGROUND": "#12161f", "CARD": "#1c2230", "TEXT": "#eef1f6", "MUTED": "#a9b2c3",
    "LINE": "#3c455a", "TRACK": "#283042", "FAINT_INK": "#647089",
    "ACCENT": "#cfdcf5", "SELECTED": "#2b3d5e",
    "GOOD": "#9be5c3", "GOOD_FILL": "#173629", "WARNING": "#ffd48a", "WARNING_FILL": "#43320f",
    "ERROR": "#ffa69c", "ERROR_FILL": "#4a1f1c", "MISTAKE": "#ff8577",
    "POSITIVE": "#6fb1ff", "NEGATIVE": "#ff9352",
    "MODEL_COLOURS": ("#ee9b4f", "#4fd6a8", "#58adf8", "#e48ec7", "#d4c0ff", "#e3e678"),
    "FILE_COLOURS": ("#7fe4ee", "#cfd66a", "#d5dbe6", "#d9ab94", "#ff8f88"),
    "RUN_COLOURS": ("#ffd23f", "#eef1f6", "#e55f59", "#55c8f0", "#b8c94f", "#cf9d85", "#9aa3b5"),
    "DIGIT_COLOURS": (
        "#8d7df0", "#88ccee", "#3fb56a", "#ee8899", "#bbbb55",
        "#dd77cc", "#66ccbb", "#d0558f", "#ddcc77", "#aaaaaa",
    ),
}  # fmt: skip

HIGH_CONTRAST = LIGHT | {
    "BACKGROUND": "#ffffff", "TEXT": "#000000", "MUTED": "#20242c",
    "LINE": "#3a404c", "TRACK": "#e2e5ea", "FAINT_INK": "#848b99",
    "ACCENT": "#000000", "SELECTED": "#d3e2fa",
    "GOOD": "#003a26", "WARNING": "#4d2900", "ERROR": "#7d0f08", "MISTAKE": "#940f08",
    "POSITIVE": "#0a448f", "NEGATIVE": "#942f00",
    "MODEL_COLOURS": ("#973c04", "#004028", "#024c8f", "#85245e", "#3c2293", "#333500"),
    "FILE_COLOURS": ("#004c5c", "#3d4200", "#20242c", "#5c3826", "#85101a"),
    "RUN_COLOURS": ("#95570e", "#000000", "#6a042d", "#005d83", "#444400", "#724834", "#505866"),
}  # fmt: skip

PALETTES = {"light": LIGHT, "dark": DARK, "high-contrast": HIGH_CONTRAST}
THEME_TITLES = {"light": "Light", "dark": "Dark", "high-contrast": "High contrast"}
