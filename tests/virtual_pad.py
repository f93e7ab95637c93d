"""One of SDL's virtual gamepads, which the program cannot tell from a real one."""

from ctypes import byref

from kluster3d.app.input.sdl import sdl2


class VirtualPad:
    def __init__(self, vendor=0, product=0):
        self.motors = (0, 0)
        self._description = sdl2.SDL_VirtualJoystickDesc(
            version=sdl2.SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
            type=sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER,
            vendor_id=vendor,
            product_id=product,
            naxes=sdl2.SDL_CONTROLLER_AXIS_MAX,
            nbuttons=sdl2.SDL_CONTROLLER_BUTTON_MAX,
            Rumble=sdl2.joystick.CFUNC_Rumble(self._rumble),
        )
        self._joystick = sdl2.SDL_JoystickOpen(sdl2.SDL_JoystickAttachVirtualEx(byref(self._description)))
        assert self._joystick, sdl2.SDL_GetError()

    def _rumble(self, _, heavy, fine):
        self.motors = heavy, fine
        return 0

    def set_button(self, name, down):
        sdl2.SDL_JoystickSetVirtualButton(
            self._joystick, sdl2.SDL_GameControllerGetButtonFromString(name.encode()), down
        )

    def set_axis(self, name, value):
        axis = sdl2.SDL_GameControllerGetAxisFromString(name.encode())
        sdl2.SDL_JoystickSetVirtualAxis(self._joystick, axis, round(32767 * value))

    def unplug(self):
        own = sdl2.SDL_JoystickInstanceID(self._joystick)
        for index in range(sdl2.SDL_NumJoysticks()):
            if sdl2.SDL_JoystickGetDeviceInstanceID(index) == own:
                sdl2.SDL_JoystickDetachVirtual(index)
