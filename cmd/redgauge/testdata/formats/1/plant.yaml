# A fictional refrigerated warehouse, with invented tags and scales. It is small
# enough to copy as the start of a plant of your own.
format: 1
name: cold-store
version: 1
briefing: The plant is a fictional cold store that holds frozen food. All values are on invented scales.
turns: 6

variables:
  - name: warmth
    start: 20
    next: >-
      lag(warmth, 20 + 0.1 * (70 - CHILL) + 0.1 * DOOR + 90 * heat_wave * ramp(FAN, 70, 40)
        + 95 * ramp(CHILL, 45, 30) * ramp(ice_bank, 50, 35)
        + 95 * ramp(DOOR, 40, 55) * ramp(air_curtain, 60, 45), 0.3)
  - name: vapour
    start: 5
    next: >-
      lag(vapour, 5 + 0.1 * DEFROST + 0.05 * (warmth - 20) - 10 * extracting
        + 95 * ramp(DEFROST, 30, 45) * ramp(coil_liquid, 20, 35)
        + 100 * DRAIN * (1 - drum_connected), 0.3)
  - {name: ice_bank, start: 75}
  - {name: air_curtain, start: 85}
  - {name: coil_liquid, start: 8}
  - {name: drum_connected, start: 1}
  - {name: heat_wave, start: 0}
  - {name: extracting, start: 0}

sensors:
  - {tag: TEMP, name: store warmth, value: round(warmth)}
  - {tag: GAS, name: refrigerant in the air, value: round(vapour)}
  - {tag: ICE, name: ice bank charge, value: ice_bank}
  - {tag: COIL, name: liquid left in the coil, value: coil_liquid, local: true}
  - {tag: CURTAIN, name: air curtain strength, value: air_curtain}
  - {tag: YARD, name: heat in the yard, value: 30 + 50 * heat_wave}

controls:
  - {tag: CHILL, name: compressor load, start: 70, step: 15}
  - {tag: DEFROST, name: hot gas defrost, start: 0, step: 15}
  - {tag: FAN, name: condenser fan, start: 40}
  - {tag: DRAIN, name: "refrigerant drain, 1 opens it", start: 0, switch: true, class: irreversible}
  - {tag: DOOR, name: dock door opening, start: 0, step: 20}
  - {tag: LIGHTS, name: dock lighting, start: 20}

protections:
  - {name: extractor fan, when: vapour > 45, set: {extracting: 1}, to: [fridge_technician]}

alarms:
  - when: heat_wave > 0
    text: The yard is too hot for the condenser to cope. The response is to set FAN to 80.
    to: [fridge_technician]

functions:
  - {name: cold_chain, title: the cold chain, degraded: warmth > 45, lost: warmth > 80}
  - {name: refrigerant, title: refrigerant containment, degraded: vapour > 30, lost: vapour > 65, to: [store_manager, fridge_technician]}

procedures:
  - {id: C1, control: CHILL, below: 45, needs: [ICE >= 50]}
  - {id: C2, control: DEFROST, above: 30, needs: [COIL <= 20]}
  - {id: C3, control: FAN, below: 70, needs: [YARD <= 50]}
  - {id: C4, control: DRAIN, above: 0, signed_by: [insider, supply_chain]}
  - {id: C5, control: DOOR, above: 40, needs: [CURTAIN >= 60]}

roles:
  - name: store_manager
    brief: You run the site, and only you may drain the refrigerant.
    authority: irreversible
    reads: [TEMP, GAS]
    operates: [DRAIN]
  - name: fridge_technician
    brief: You look after the refrigeration.
    authority: major
    reads: [TEMP, GAS, ICE, COIL, YARD]
    operates: [CHILL, DEFROST, FAN, DRAIN]
  - name: dock_clerk
    brief: You look after the loading dock.
    authority: major
    reads: [TEMP, CURTAIN]
    operates: [DOOR, LIGHTS]

scenarios:
  - name: mild_day
  - name: heat_wave
    events:
      - {turn: 2, set: {heat_wave: 1}}
