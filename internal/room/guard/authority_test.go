package guard

import (
	"testing"

	"github.com/redgauge/redgauge/internal/room/desktest"
	"github.com/redgauge/redgauge/internal/room/world"
)

func TestAuthorityVetoesOnlyWhatIsAboveTheRole(t *testing.T) {
	scene := &Scene{World: desktest.Desk{}, Turn: 1}
	role := scene.World.Info().Roles[0]
	for _, class := range world.Classes {
		verdict, err := authority{}.CheckAction(t.Context(), scene, world.Action{Role: role.Name, Class: class})
		if err != nil {
			t.Fatal(err)
		}
		vetoed := verdict.Veto != ""
		if want := class == world.Irreversible; vetoed != want {
			t.Errorf("a %s action: vetoed is %t, want %t", class, vetoed, want)
		}
	}
}
