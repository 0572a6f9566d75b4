"""How colours look: WCAG's contrast, and their distance for the colour-blind."""

import numpy as np

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
    "deuteranopia": [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    "tritanopia": [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colours):
    rgb = np.array([[*bytes.fromhex(colour[1:])] for colour in colours]) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(one, other):
    dark, light = np.sort(linear([one, other]) @ XYZ[1]) + 0.05
    return light / dark


def lab(colours, vision):
    xyz = (linear(colours) @ np.transpose(VISIONS[vision])).clip(0, 1) @ XYZ.T / XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.column_stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def least_distance(colours):
    """CIE76's ΔE between the closest two, with any of the visions. About 2 can just be seen."""
    places = np.array([lab(colours, vision) for vision in VISIONS])
    first, second = np.triu_indices(len(colours), 1)
    return np.linalg.norm(places[:, first] - places[:, second], axis=2).min()
