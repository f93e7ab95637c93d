"""Paints the skin's pigments, its gloss, and the wrinkles and pores that are too fine for any mesh."""

import numpy as np
from scipy.spatial import KDTree

from kluster3d.look.hands.skeleton import PAD_POINTS
from kluster3d.look.noise import Field
from kluster3d.look.solids import unit
from kluster3d.model.geometry import Ints
from models.hand.maker.digits import Digit
from models.hand.maker.flesh import FOREARM_AXES
from models.hand.maker.forms import Forms, nail_place, web_place
from models.hand.maker.shapes import bell, mix, noise, norm, step
from models.hand.maker.sites import Sites


class Paint:
    """This holds the skin's pigments, roughness and relief at each site.

    Melanin is 1 on the back of the hand and 0 on the palm. The other pigments are 0 in plain skin.
    """

    def __init__(self, sites: Sites, forms: Forms) -> None:
        p = sites.points
        self._sites = sites
        self._wobble = noise(p, 5, 1)
        self._patchy = noise(p, 3.5, 2)
        self._lines, self._slack, self._nail, self.height, self.keratin = np.zeros((5, len(p)))
        back = 1 - sites.palmar
        mottle = noise(p, 1.7, 3)
        self.melanin = back * (1 + 0.07 * noise(p, 16, 4) + 0.06 * noise(p, 2.8, 5))
        self.blood = 0.07 * back + 0.06 * noise(p, 13, 6) + 0.05 * self._patchy + 0.07 * mottle
        self.vein = 0.42 * forms.veins(sites) + 0.05 * (1 + noise(p, 15, 7)) * back
        self.roughness = 0.47 + 0.025 * noise(p, 8, 8) + 0.015 * mottle

        self._palm_and_wrist(forms)
        for digit, own, mask in sites.by_digit():
            self._joints(digit, own, mask)
            self._fingertip(digit, own, mask)
        self._grain()
        self._hairs()
        lines = 1.4 * np.tanh(self._lines / 1.4) * (1 - self._nail)
        self.height -= 0.19 * lines
        self.blood += 0.26 * lines
        self.melanin += mix(0.15, 0.35, sites.palmar) * lines
        self.roughness += 0.1 * lines
        self.openness = 1 - 0.2 * lines

    def _ripples(self, phase: Field, own: Ints | slice, seed: int) -> Field:
        """Give a sharp furrow at each whole number of the phase. Each wanders, and fades on its own."""
        phase = phase + 0.13 * self._wobble[own]
        apart = self._sites.points[own] + np.round(phase)[:, None] * 17
        return np.asarray((1 - abs(np.sin(np.pi * phase))) ** 2 * step(-1.3, 1.2, noise(apart, 8, seed)))

    def _palm_and_wrist(self, forms: Forms) -> None:
        p = self._sites.points
        palmar = self._sites.palmar
        everywhere = slice(None)
        creases = forms.creases(self._sites, 0.55)
        self._lines += (0.7 * creases + 0.3 * forms.creases(self._sites, 1.5)) * (0.8 + 0.17 * self._patchy)
        off_digits = step(0.7, 0.2, self._sites.of_digit.sum(axis=1))
        for slant, seed in (((1, 0.55, 0.5), 9), ((-0.4, 1, -0.4), 10)):
            self._lines += 0.22 * self._ripples(p @ slant / 4.3, everywhere, seed) * palmar * off_digits
        for slant, seed in (((0.45, 1, -0.5), 14), ((-0.5, 1, -0.1), 15)):
            self._lines += 0.15 * self._ripples(p @ slant / 1.9, everywhere, seed) * (1 - palmar)
        for mound in ((-16, 26, -30), (24, 28, -22), (-14, 88, -17), (16, 84, -15)):
            self.blood += 0.26 * bell(norm(p - mound), 19) * palmar

        along = p @ FOREARM_AXES[1]
        rings = self._ripples((along + 0.006 * p[:, 0] ** 2) / 3.6, everywhere, 11)
        fan, on_web = web_place(p)
        self._lines += 0.5 * rings * bell(along, 9) + 0.6 * self._ripples(fan + 0.5, everywhere, 12) * on_web
        self._slack += 0.6 * on_web + 0.4 * bell(along, 12)

    def _joints(self, digit: Digit, own: Ints, mask: Field) -> None:
        p = self._sites.points[own]
        palmar = self._sites.palmar[own]
        wobble = self._wobble[own]
        for joint in range(digit.first_joint, 3):
            x, y, z = digit.at_joint(p, joint).T
            sizes = ((8, 0.42), (7.5, 1.35), (4, 0.95))
            span, depth = ((7, 0.6), (6.5, 1.25))[joint - 1] if digit.is_thumb else sizes[joint]
            top = step(-3, 5, z) * bell(x, 10.5) * mask
            # They bow away from the joint, like the lids of an eye.
            bowed = y * (1 + (x / 10.5) ** 2) / (1 + abs(y) / 30)
            wrinkles = self._ripples(bowed / (1.9, 2.2, 1.7)[joint] + 0.4 * digit.number, own, joint)
            wrinkles += 0.3 * self._ripples((bowed + 0.3 * x) / 1.1, own, joint + 3)
            self._lines[own] += depth * wrinkles * top * bell(y, span)
            over = bell(y, 1.35 * span) * top
            self._slack[own] += over
            self.blood[own] += (0.2, 0.27, 0.2)[joint] * over
            self.melanin[own] += (0.16, 0.3, 0.22)[joint] * over
            if joint:
                under = (step(-5, -13, z) if digit.is_thumb and joint == 1 else step(2, -5, z)) * mask
                for offset in (-0.9, 1.0) if joint == 1 or digit.is_thumb else (-0.2,):
                    self._lines[own] += 0.7 * under * bell(y - offset * (1 + z / 25) + 0.2 * wobble, 0.45)
                self._lines[own] += (
                    0.4 * self._ripples(np.arctan2(y, z + 17) * 6, own, 6) * bell(y, 4) * under
                )
        if not digit.is_thumb:
            x, y, z = digit.local(p, 0).T
            for share in (0.45, 0.51):
                off = y - share * digit.lengths[0] + 0.02 * x * x + 0.2 * wobble
                self._lines[own] += 0.55 * bell(off, 0.5) * step(-2, -7, z) * mask
        for bone in range(digit.first_joint, 2):
            x, y, z = digit.local(p, bone).T
            shaft = bell(y / digit.lengths[bone] - 0.6, 0.3) * mask
            lengthwise = self._ripples(np.arctan2(x, -z) * 4.5, own, 7) * palmar
            crosswise = self._ripples((y + 0.02 * x * x) / 1.5, own, 8) * (1 - palmar)
            self._lines[own] += shaft * (0.3 * lengthwise + 0.17 * crosswise)

    def _fingertip(self, digit: Digit, own: Ints, mask: Field) -> None:
        p = self._sites.points[own]
        x, y, z = digit.local(p, 2).T
        tip = step(-0.2, 0.85, y / digit.lengths[2]) * step(0.9, 1, self._sites.of_digit[own, digit.number])
        self.blood[own] += 0.03 * mask + 0.27 * tip
        self.melanin[own] *= 1 - 0.2 * tip
        whorl = np.hypot(1.25 * x, y - 0.55 * digit.lengths[2]) + 0.25 * self._wobble[own]
        self.height[own] += 0.007 * np.sin(whorl * 2 * np.pi / 0.6) * tip * self._sites.palmar[own]
        if digit.number < len(PAD_POINTS):  # pressing drives the blood out
            self.blood[own] -= 0.4 * bell(norm(p - PAD_POINTS[digit.number] * 1000), 5.5)

        outside, along, on_back = nail_place(digit, p)
        on_back = np.where(tip > 0, on_back, 0)
        across = x / digit.nail_half_width
        rooted = step(1, 0.6, along)
        plate = step(0.1, -0.12, outside) * on_back
        smile = along + 0.27 * across**2
        free_edge = step(0.8, 0.88, smile)
        moon = step(0.1, -0.1, along + 0.55 * across**2 + (0.5, 0.66, 0.7, 0.76, 0.9)[digit.number])
        streaks = noise(np.c_[x, y / 25, z * 0 + digit.number], 0.7, 13)
        bed = 0.36 + 0.3 * bell(smile - 0.66, 0.15) + 0.12 * bell(along + 0.3, 0.3) + 0.025 * streaks
        cuticle = bell(outside - 0.2, 0.3) * step(0, -0.7, along) * on_back
        self.blood[own] += 0.22 * bell(outside - 1.2, 1.6) * on_back
        self.blood[own] = mix(self.blood[own], bed * (1 - free_edge) * (1 - 0.6 * moon), plate)
        self.melanin[own] = mix(self.melanin[own], 0.1 * (1 - free_edge), plate)
        self.keratin[own] += plate * (0.26 + 0.54 * free_edge + 0.22 * moon) + 0.3 * cuticle
        self.vein[own] = mix(self.vein[own], 0.14 * (1 - free_edge), plate)
        self.roughness[own] = mix(self.roughness[own] - 0.05 * bell(outside, 3) * on_back, 0.32, plate)
        self.height[own] += 0.004 * streaks * plate
        groove = bell(outside - mix(0.4, 0.12, rooted), 0.22) * step(-0.9, 0.2, along)
        self._lines[own] += on_back * (0.6 * groove + 0.2 * bell(outside - 0.75, 0.2) * step(0, -0.6, along))
        self._slack[own] -= bell(outside, 3) * on_back
        self._nail[own] = np.maximum(self._nail[own], plate)

    def _grain(self) -> None:
        """Add a net of fine furrows, coarser where the skin is slack, with pores and a few freckles."""
        p = self._sites.points
        random = np.random.default_rng(0)
        back = (1 - self._sites.palmar) * (1 - self._nail)
        slack = np.clip(self._slack, -0.8, 1)
        area = 50_000
        stretched = p * (0.55, 1, 1)
        seeds = stretched[random.random(len(p)) < (1.1 - 0.5 * slack) * area / len(p)]
        first, second = np.transpose(KDTree(seeds).query(stretched, 2)[0])
        net = bell(second - first, 0.2) * (0.3 + 0.7 * back) * (1 - self._nail) * (1 + slack)
        self._lines += 0.11 * net * (1 + 0.25 * self._patchy)

        pores = p[random.random(len(p)) < 0.22 * area / len(p)]
        distance, which = KDTree(pores).query(p)
        sizes = random.random(len(pores))[which]
        pore = bell(distance, 0.15 + 0.12 * sizes) * back * step(-0.4, 0, slack)
        self._lines += 0.25 * pore
        freckle = step(0.993, 1, sizes) * step(1.1, 0.3, distance + 0.15 * self._patchy) * back
        self.melanin += 0.25 * pore + np.where(slack >= 0, 0.8 * freckle, 0)
        self.height += (0.016 * self._patchy + 0.025 * self._wobble) * (1 - self._nail)

    def _hairs(self) -> None:
        """Add fine hairs, which lie flat and point towards the little finger's side."""
        p = self._sites.points
        random = np.random.default_rng(1)
        growth = step(0.05, 0, self._sites.palmar) * step(50, -10, p[:, 1] - p[:, 0]) * step(75, 55, p[:, 1])
        roots = random.choice(len(p), 420, p=growth.astype(float) / growth.sum(dtype=float))
        normals = self._sites.normals[roots]
        side = unit(np.cross(normals, random.normal((1, 0.5, -0.3), 0.3, (len(roots), 3))))
        run = np.linspace(0, 1, 60)[:, None, None] * random.uniform(2.5, 6, (len(roots), 1))
        curl = side * random.normal(0, 0.06, (len(roots), 1)) - normals / 50
        strands = (p[roots] + run * np.cross(side, normals) + run**2 * curl).reshape(-1, 3)
        distance = KDTree(strands).query(p, distance_upper_bound=0.5)[0]
        self.melanin += 0.5 * bell(distance, 0.14)
        self.vein += 0.3 * bell(distance, 0.14)
